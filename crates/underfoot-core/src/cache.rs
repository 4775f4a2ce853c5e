//! Hints to the CPU's cache. They never change a result. Outside the stable API.

const LINE_BYTES: usize = 64;

/// Starts to bring a value into the cache, and does not wait for it.
#[inline]
pub fn prefetch<T>(value: &T) {
    let (start, last) = (std::ptr::from_ref(value).cast::<u8>(), size_of::<T>().saturating_sub(1));
    let ask = |offset| branches::prefetch_read_data::<u8, 0>(start.wrapping_add(offset));
    (0..=last / LINE_BYTES).for_each(|line| ask(line * LINE_BYTES));
    if size_of::<T>() > align_of::<T>() {
        ask(last);
    }
}
