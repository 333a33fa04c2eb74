//! tilewalk's `api` as a WebAssembly module, which `src/local/instance.ts` drives.
//!
//! JavaScript [`push`]es a function's texts and bytes before it calls it, and hears the outcome through
//! `report`. A function that reports nothing has succeeded, and a step that does so has ended its call.

mod files;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use files::Files;
use serde_json::json;
use tilewalk::api::{Call, CallError, Cause, Engine, Input, Settings, Step, Turn};
use tilewalk::{Budget, Error};

/// A module has 4 GiB of addresses, and never gives memory back.
const MAX_CALL_BYTES: usize = 1 << 30;

#[repr(u32)]
enum Report {
    Reply,
    LastReply,
    /// The names of the files to add before the call is started again.
    Needs,
    Failure,
    Panic,
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// In milliseconds.
    safe fn now() -> f64;
    safe fn report(kind: Report, bytes: *const u8, length: usize);
}

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static FILES: RefCell<Files> = RefCell::default();
    static ENGINE: RefCell<Option<Engine>> = RefCell::default();
    /// Each open call, and the milliseconds that it has worked.
    static CALLS: RefCell<BTreeMap<u32, (Call, f64)>> = RefCell::default();
    static SEED: Cell<u64> = Cell::default();
    static WORK_LIMIT_MS: Cell<f64> = Cell::default();
}

/// Makes room for an argument, and returns where to write it.
#[unsafe(no_mangle)]
extern "C" fn push(length: usize) -> *mut u8 {
    ARGUMENTS.with_borrow_mut(|arguments| {
        arguments.push(vec![0; length]);
        arguments.last_mut().map_or(std::ptr::null_mut(), Vec::as_mut_ptr)
    })
}

/// Takes a file's name and its bytes.
#[unsafe(no_mangle)]
extern "C" fn add_board() {
    let (name, bytes) = arguments();
    FILES.with_borrow_mut(|files| files.add_board(&name, bytes)).unwrap_or_else(fail);
}

/// Takes the name of a file that can be asked for.
#[unsafe(no_mangle)]
extern "C" fn declare_dictionary(is_shipped: bool) {
    let (name, _) = arguments();
    FILES.with_borrow_mut(|files| files.declare_dictionary(&name, is_shipped)).unwrap_or_else(fail);
}

/// Takes the name and the bytes of a file that was asked for.
#[unsafe(no_mangle)]
extern "C" fn add_dictionary() {
    let (name, bytes) = arguments();
    FILES.with_borrow_mut(|files| files.add_dictionary(&name, bytes));
}

/// Loads the boards.
#[unsafe(no_mangle)]
extern "C" fn open_engine(work_limit_ms: f64) {
    std::panic::set_hook(Box::new(|panic| send(Report::Panic, panic.to_string().as_bytes())));
    WORK_LIMIT_MS.set(work_limit_ms);
    let catalog = FILES.with_borrow_mut(|files| files.load(None)).ok();
    ENGINE.set(catalog.map(|catalog| Engine::new(catalog, Settings::default(), || SEED.get())));
}

/// Takes a method's name and its request.
#[unsafe(no_mangle)]
extern "C" fn start(id: u32, is_json: bool, seed: u64, timeout_ms: f64) {
    let ((method, request), deadline) = (arguments(), now() + timeout_ms);
    let input = if is_json { Input::json(request) } else { Input::protobuf(request) };
    SEED.set(seed);
    ENGINE.with_borrow_mut(|engine| {
        let engine = engine.as_mut().expect("the module is opened first");
        if input.bytes.len() > engine.settings.max_request_bytes {
            return fail(CallError::request_too_large(engine.settings.max_request_bytes));
        }
        loop {
            let error = match engine.start(&method, &input, &budget(deadline, 0.0)) {
                Ok(call) => return drop(CALLS.with_borrow_mut(|calls| calls.insert(id, (call, 0.0)))),
                Err(error) => error,
            };
            let Some(dictionary) = error.unloaded() else { return fail(error) };
            match FILES.with_borrow_mut(|files| files.load(Some(dictionary))) {
                Ok(catalog) => engine.catalog = catalog,
                Err(needed) => return send(Report::Needs, json!(needed).to_string().as_bytes()),
            }
        }
    });
}

/// Works as far as the call's next reply.
#[unsafe(no_mangle)]
extern "C" fn step(id: u32, is_json: bool, timeout_ms: f64) {
    let Some((mut call, worked)) = CALLS.with_borrow_mut(|calls| calls.remove(&id)) else { return };
    if call.footprint(1) > MAX_CALL_BYTES {
        return fail(CallError::new(Cause::TooLargeToServe, "the call needs more than 1 GiB of memory"));
    }
    let started = now();
    match call.step(&Turn { budget: budget(started + timeout_ms, worked), threads: 1 }) {
        Ok(Step::Reply(reply)) => {
            let bytes = if is_json { reply.into_json() } else { reply.into_protobuf() };
            send(if call.is_done() { Report::LastReply } else { Report::Reply }, &bytes);
            CALLS.with_borrow_mut(|calls| calls.insert(id, (call, worked + now() - started)));
        }
        Ok(Step::Question(_)) => unreachable!("the loader refuses remote dictionaries"),
        Ok(Step::End) => {}
        Err(error) => fail(error),
    }
}

#[unsafe(no_mangle)]
extern "C" fn drop_call(id: u32) {
    CALLS.with_borrow_mut(|calls| calls.remove(&id));
}

/// `Instant` has no clock to read here, so the host's keeps the deadline and the work limit.
fn budget(deadline: f64, worked: f64) -> Budget {
    let (started, limit) = (now(), WORK_LIMIT_MS.get());
    Budget::unlimited().with_check(move || match now() {
        now if now >= deadline => Err(Error::deadline_passed()),
        now if worked + now - started >= limit => {
            Err(Error::work_limit(Duration::from_secs_f64(limit / 1e3)))
        }
        _ => Ok(()),
    })
}

/// A name, and the bytes that were pushed after it.
fn arguments() -> (String, Vec<u8>) {
    let mut pushed = ARGUMENTS.take().into_iter();
    let name = String::from_utf8_lossy(&pushed.next().unwrap_or_default()).into_owned();
    (name, pushed.next().unwrap_or_default())
}

fn send(kind: Report, bytes: &[u8]) {
    report(kind, bytes.as_ptr(), bytes.len());
}

fn fail(error: impl Into<CallError>) {
    let error = error.into();
    let failure = json!({
        "code": error.code() as u8,
        "status": error.code().name(),
        "reason": error.reason(),
        "field": error.field,
        "message": error.message,
    });
    send(Report::Failure, failure.to_string().as_bytes());
}
