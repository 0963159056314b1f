//! A cache for functions of a count.

/// `f` with a small cache. Counts repeat, and a hit gives the very bits that a miss would.
pub fn memoized<T: Copy>(calls: usize, f: impl Fn(f64) -> T) -> impl FnMut(f64) -> T {
    let mut slots: Vec<Option<(f64, T)>> = vec![None; calls.min(2048).next_power_of_two()];
    move |k| {
        let index = k as usize & (slots.len() - 1);
        match slots[index] {
            Some((key, value)) if key == k => value,
            _ => slots[index].insert((k, f(k))).1,
        }
    }
}
