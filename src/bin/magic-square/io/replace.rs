//! Replacing a file safely. A failed run does not damage the old file or leave a partial one behind.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::status::shown;

/// The largest number of symbolic links to follow, which is the same as on Linux.
const MAX_LINKS: usize = 40;

/// What a path leads to.
enum Target {
    /// A name in a folder, whether or not the file exists.
    Named(PathBuf),
    /// A file that some process has open, as `/dev/stdout` is. Others may be writing to it.
    Descriptor(PathBuf),
}

/// Writes a new file beside the old one, and renames it only when it is complete.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let path = match follow_links(path)? {
        Target::Named(path) => path,
        Target::Descriptor(path) if is_own(&path, "1") => return write(&mut io::stdout().lock()),
        Target::Descriptor(path) if is_own(&path, "2") => return write(&mut io::stderr()),
        Target::Descriptor(path) => return write(&mut File::options().append(true).open(path)?),
    };
    // Opening it shows whether it may be written at all. A device or a pipe cannot be replaced.
    let old = match File::options().append(true).open(&path) {
        Ok(mut file) if !file.metadata()?.is_file() => return write(&mut file),
        Ok(file) => Some(file),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) if !path.exists() => return Err(blame_folder(&path, &error).into()),
        Err(error) => return Err(error.into()),
    };
    #[cfg(unix)]
    let signals = crate::io::signals::catch()?;
    let mut new = tempfile::Builder::new()
        .prefix(".magic-square")
        .make_in(folder(&path), |path| create(path, old.is_some()))
        .map_err(|error| blame_folder(&path, &error))?;
    #[cfg(unix)]
    crate::io::signals::remove_when_caught(signals, new.path().to_owned())?;
    write(new.as_file_mut())?;
    if let Some(old) = old {
        inherit(new.as_file(), &old)?;
    }
    new.as_file().sync_all()?;
    new.persist(&path).map_err(|error| blame_folder(&path, &error.error))?;
    Ok(())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Rewords an error to say that the problem is the folder, and not the file.
fn blame_folder(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot create a file in the folder {}: {error}", shown(folder(path))))
}

fn follow_links(path: &Path) -> io::Result<Target> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if let Ok(real) = folder(&path).canonicalize()
            && (real == Path::new("/dev/fd") || (real.starts_with("/proc") && real.ends_with("fd")))
        {
            return Ok(Target::Descriptor(real.join(path.file_name().unwrap_or_default())));
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder(&path).join(target),
            Err(_) => return Ok(Target::Named(path)),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Whether a descriptor is this process's own, with this number.
fn is_own(descriptor: &Path, number: &str) -> bool {
    let own = Path::new("/dev/fd").canonicalize();
    own.is_ok_and(|folder| descriptor == folder.join(number))
}

/// A file that will replace another stays private until it has that one's permissions.
#[cfg_attr(not(unix), allow(unused_variables))]
fn create(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_private { 0o600 } else { 0o666 });
    options.write(true).create_new(true).open(path)
}

/// Copies the owner and the group (where that is allowed), the permissions and the access list from the
/// old file to the new one. If one of them cannot be copied, the permissions are reduced, so that nobody
/// gains access. The set-uid and set-gid bits are dropped, because they were granted to the old
/// contents.
#[cfg(unix)]
fn inherit(new: &File, old: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let before = old.metadata()?;
    let keeps_group = fchown(new, Some(before.uid()), Some(before.gid())).is_ok()
        || fchown(new, None, Some(before.gid())).is_ok();
    let mode = before.mode();
    let mode = match copy_access_list(new, old, keeps_group) {
        Err(_) => mode & 0o700,
        Ok(()) if keeps_group => mode & 0o777,
        // The group has changed, so users may move between "group" and "others". Both classes get only
        // the permissions that both had.
        Ok(()) => (mode & 0o700) | (((mode >> 3) & mode & 0o7) * 0o11),
    };
    new.set_permissions(fs::Permissions::from_mode(mode))
}

/// Copies the old file's POSIX access list to the new one, replacing any that it inherited from its folder.
#[cfg(target_os = "linux")]
fn copy_access_list(new: &File, old: &File, keeps_group: bool) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
    use rustix::io::Errno;

    const NAME: &str = "system.posix_acl_access";
    /// The longest attribute that Linux stores.
    const LONGEST: usize = 1 << 16;

    let mut list = vec![0; LONGEST];
    let result = match fgetxattr(old, NAME, &mut list[..]) {
        Ok(len) if keeps_group => {
            return Ok(fsetxattr(new, NAME, &list[..len], XattrFlags::empty())?);
        }
        Ok(_) => Err(Errno::PERM),
        Err(Errno::NODATA | Errno::NOTSUP) => fremovexattr(new, NAME),
        Err(error) => Err(error),
    };
    match result {
        Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
        result => Ok(result?),
    }
}

#[cfg(all(unix, not(target_os = "linux")))]
fn copy_access_list(_: &File, _: &File, _: bool) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
fn inherit(new: &File, old: &File) -> io::Result<()> {
    new.set_permissions(old.metadata()?.permissions())
}
