//! Removing an unfinished file when a signal ends the program. Destructors do not run in that case.

use std::ffi::c_int;
use std::path::PathBuf;
use std::{fs, io, thread};

use signal_hook::consts::{
    SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
};
use signal_hook::iterator::Signals;

const FATAL: [c_int; 9] =
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];

/// Catches the signals that would end the program. A signal that the parent process ignores stays
/// ignored.
pub fn catch() -> io::Result<Signals> {
    Signals::new(FATAL.into_iter().filter(|&signal| !is_ignored(signal)))
}

/// Starts a thread that waits for a signal, removes the file, and then lets the signal take effect.
pub fn remove_when_caught(mut signals: Signals, path: PathBuf) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            let _ = fs::remove_file(&path);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With a null new action, the call changes nothing,
    // and only writes the present action to that struct.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
