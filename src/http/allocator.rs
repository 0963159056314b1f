//! When freed memory goes back to the system. Keeping it for a second saves the next large request from
//! faulting its pages in, but under load it can double what the process holds.

use std::ffi::c_long;
use std::sync::atomic::{AtomicBool, Ordering};

use mimalloc::sys::mi_option_purge_delay;

/// mimalloc's own default, in milliseconds.
const USUAL_DELAY: c_long = 1000;

static IS_THRIFTY: AtomicBool = AtomicBool::new(false);

/// From now on, memory goes back as soon as it is freed.
pub(super) fn become_thrifty() {
    if !IS_THRIFTY.swap(true, Ordering::Relaxed) {
        mimalloc::collect(true);
        mimalloc::option_set(mi_option_purge_delay, 0);
    }
}

/// For a quiet moment: returns what is free, which the allocator does only as it allocates, and ends any thrift.
pub(super) fn settle() {
    if IS_THRIFTY.swap(false, Ordering::Relaxed) {
        mimalloc::option_set(mi_option_purge_delay, USUAL_DELAY);
    }
    mimalloc::collect(true);
}
