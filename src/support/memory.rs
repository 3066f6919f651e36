//! Allocations that return an error on failure, instead of aborting.

#[cfg(feature = "text")]
use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Error;
use crate::value::Value;

/// Returns a vector of `len` zeros. Large buffers come zeroed from the kernel, so nothing is written
/// twice.
#[inline]
pub(crate) fn zeroed<T: Value>(len: u64) -> Result<Vec<T>, Error> {
    let buffer = usize::try_from(len).ok().and_then(T::try_zeroed_vec);
    let mut buffer = buffer.ok_or_else(|| refused::<T>(len))?;
    advise_huge_pages(&mut buffer);
    Ok(buffer)
}

/// Returns an empty vector with room for `len` items.
#[inline]
pub(crate) fn with_capacity<T>(len: u64) -> Result<Vec<T>, Error> {
    let mut buffer = Vec::new();
    let reserved = usize::try_from(len).is_ok_and(|len| buffer.try_reserve_exact(len).is_ok());
    if !reserved {
        return Err(refused::<T>(len));
    }
    advise_huge_pages(&mut buffer);
    Ok(buffer)
}

/// Returns `len` copies of an item.
pub(crate) fn filled<T: Clone>(len: u64, item: T) -> Result<Vec<T>, Error> {
    let mut buffer = with_capacity(len)?;
    buffer.resize(len as usize, item);
    Ok(buffer)
}

/// Returns a copy of a slice.
#[cfg(any(feature = "search", feature = "text"))]
pub(crate) fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>, Error> {
    let mut buffer = with_capacity(items.len() as u64)?;
    buffer.extend_from_slice(items);
    Ok(buffer)
}

/// Makes room for `more` items in a growing vector.
#[inline]
pub(crate) fn reserve<T>(buffer: &mut Vec<T>, more: usize) -> Result<(), Error> {
    buffer.try_reserve(more).map_err(|_| refused::<T>(buffer.len().saturating_add(more) as u64))
}

/// Adds an item to a growing vector.
#[inline]
pub(crate) fn push<T>(buffer: &mut Vec<T>, item: T) -> Result<(), Error> {
    if buffer.len() == buffer.capacity() {
        reserve(buffer, 1)?;
    }
    buffer.push(item);
    Ok(())
}

/// Appends text to a growing string.
#[cfg(feature = "text")]
pub(crate) fn push_str(text: &mut String, more: &str) -> Result<(), Error> {
    text.try_reserve(more.len()).map_err(|_| refused::<u8>((text.len() + more.len()) as u64))?;
    text.push_str(more);
    Ok(())
}

/// Returns the error for a failed allocation of `len` items.
#[cold]
pub(crate) fn refused<T>(len: u64) -> Error {
    Error::OutOfMemory { bytes: u128::from(len) * size_of::<T>() as u128 }
}

/// Asks Linux to back a large buffer with 2 MiB pages, which cause 512 times fewer page faults.
#[cfg(all(feature = "huge-pages", target_os = "linux", not(miri)))]
#[allow(unsafe_code)]
#[inline]
fn advise_huge_pages<T>(buffer: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;

    let bytes = buffer.capacity() * size_of::<T>();
    if bytes < 2 * HUGE_PAGE {
        return;
    }
    let start = buffer.as_mut_ptr().cast::<u8>();
    let lead = start.addr().wrapping_neg() % HUGE_PAGE;
    let whole_pages = (bytes - lead) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range is page-aligned and lies inside the vector's allocation, and this advice changes
    // neither its contents nor its protection. If the call fails, only speed is lost.
    unsafe { libc::madvise(start.wrapping_add(lead).cast(), whole_pages, libc::MADV_HUGEPAGE) };
}

#[cfg(not(all(feature = "huge-pages", target_os = "linux", not(miri))))]
fn advise_huge_pages<T>(_: &mut Vec<T>) {}
