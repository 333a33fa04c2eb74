//! Sharing work between threads.

use std::panic::resume_unwind;
use std::thread;

/// Runs `own` here, and `help` on each of up to so many more threads.
///
/// There are fewer where the system refuses one or, like WebAssembly, has none. So each must take
/// work from a common store until it is empty.
pub(crate) fn with_helpers<T, H: Send>(
    helpers: usize,
    help: impl Fn() -> H + Sync,
    own: impl FnOnce() -> T,
) -> (T, Vec<H>) {
    if helpers == 0 {
        return (own(), Vec::new());
    }
    thread::scope(|scope| {
        let helpers: Vec<_> =
            (0..helpers).map_while(|_| thread::Builder::new().spawn_scoped(scope, &help).ok()).collect();
        let own = own();
        let joined =
            helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        (own, joined.collect())
    })
}
