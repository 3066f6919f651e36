//! Replacing a file, so that a failed run harms none and leaves none behind.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes a new file beside the old one, and renames it only when it is whole.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // Opening it shows whether it may be written at all. A device or a pipe cannot be replaced.
        let mut file = File::options().append(true).open(path)?;
        if !old.is_file() {
            return write(&mut file);
        }
    }
    let path = follow_links(path);
    let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    // Made as any new file is, and not private as temporary files are.
    let mut new = tempfile::Builder::new()
        .prefix(".magic-square")
        .make_in(folder, |path| File::create_new(path))?;
    #[cfg(unix)]
    remove_when_stopped(new.path().to_owned())?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    write(new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(path).map_err(|error| error.error)?;
    Ok(())
}

fn follow_links(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(40).last().unwrap_or_default()
}

/// A signal runs no destructors, and an unfinished square may take gigabytes.
#[cfg(unix)]
fn remove_when_stopped(path: PathBuf) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let watch = move || {
        for signal in signals.forever() {
            let _ = fs::remove_file(&path);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
