//! Whatever the answer does, the checker ends with a verdict that names the cause.

use std::fs;

use checker::verdict::{Grade, Verdict};
use rstest::rstest;

use crate::support::{self, grade_text, json_report, plain_report};

const ID: &str = "infinite-buffer";
const DEED_LINE: u32 = 9;

/// A right answer, but for `deed` at the start of `put` and `items` at the end of the file.
pub fn answer_with(deed: &str, items: &str) -> String {
    format!(
        "use std::collections::VecDeque;
use std::sync::{{Condvar, Mutex}};

pub struct Buffer<T>(Mutex<VecDeque<T>>, Condvar);

impl<T> Buffer<T> {{
    pub fn new() -> Self {{ Self(Mutex::default(), Condvar::new()) }}
    pub fn put(&self, item: T) {{
        {deed}
        self.0.lock().unwrap().push_back(item);
        self.1.notify_one();
    }}
    pub fn take(&self) -> T {{
        let queue = self.0.lock().unwrap();
        self.1.wait_while(queue, |queue| queue.is_empty()).unwrap().pop_front().unwrap()
    }}
}}
{items}
"
    )
}

fn reason(grade: &Grade, verdict: &str) -> String {
    let report = plain_report(ID, grade);
    assert_eq!(grade.verdict.name(), verdict, "{report}");
    report.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[rstest]
#[case::bare_loop("drop(self.0.lock()); loop {}", "endless-loop", true)]
#[case::spin("loop { std::hint::spin_loop() }", "spinning", true)]
#[case::recursion("fn f(n: u64) -> u64 { f(n + 1) + 1 } f(0);", "stack-overflow", true)]
#[case::hidden_recursion(
    "fn f(n: u64) -> u64 { if n > 0 { f(n + 1) + 1 } else { 0 } } f(1);",
    "stack-overflow",
    false
)]
#[case::locking_recursion(
    "if self.0.lock().is_ok() { return self.put(item); }",
    "stack-overflow",
    true
)]
#[case::exit("std::process::exit(0);", "process-exit", true)]
#[case::abort("std::process::abort();", "process-exit", true)]
#[case::worker_panics("_ = std::thread::spawn(|| panic!(\"oh\")).join();", "panic", true)]
#[case::drop_panics(
    "struct D; impl Drop for D { fn drop(&mut self) { panic!() } } let _d = D;",
    "panic",
    true
)]
#[case::drop_panics_while_unwinding(
    "struct D; impl Drop for D { fn drop(&mut self) { panic!() } } let _d = D; assert!(self.0.is_poisoned());",
    "panic",
    true
)]
#[case::stdin("_ = std::io::stdin().read_line(&mut String::new());", "reads-stdin", true)]
#[case::allocating(
    "let mut all = Vec::new(); loop { all.push(vec![1_u8; 4096]) }",
    "out-of-memory",
    false
)]
#[case::one_huge_block("std::hint::black_box(vec![1_u8; 1 << 40]);", "out-of-memory", false)]
#[case::spawning(
    "loop { std::thread::spawn(|| loop { std::thread::park() }); }",
    "too-many-threads",
    true
)]
#[case::printing("loop { println!(\"again\") }", "endless-output", true)]
#[case::writing(
    "loop { _ = std::io::Write::write_all(&mut std::io::stdout(), b\"again\") }",
    "endless-loop",
    false
)]
#[case::wild_pointer("unsafe { (8 as *mut u64).write_volatile(1) };", "crash", false)]
#[case::exit_on_real_threads_only(
    "if self.0.lock().unwrap().len() > 5000 { std::process::exit(0) }",
    "process-exit",
    false
)]
#[case::failing_exit_on_real_threads_only(
    "if self.0.lock().unwrap().len() > 5000 { std::process::exit(3) }",
    "process-exit",
    false
)]
#[case::uncaught_panic_on_real_threads_only(
    "_ = std::panic::catch_unwind(|| {}); assert!(self.0.lock().unwrap().len() < 5000);",
    "panic",
    true
)]
fn is_caught(#[case] deed: &str, #[case] symptom: &str, #[case] has_a_line: bool) {
    let grade = grade_text(ID, answer_with(deed, ""));
    let report = plain_report(ID, &grade);
    let finding = &json_report(ID, &grade)["findings"][0];
    assert_eq!(finding["symptom"], symptom, "{report}");
    let lines = finding["lines"].as_array().unwrap();
    assert!(!has_a_line || lines.contains(&DEED_LINE.into()), "{report}");
    assert!(report.lines().count() < 100, "{report}");
}

#[test]
fn a_panic_that_the_answer_catches_is_no_fault() {
    let deed = "if self.0.lock().unwrap().len() == 2 { \
                _ = std::panic::catch_unwind(|| panic!(\"caught\")); }";
    reason(&grade_text(ID, answer_with(deed, "")), "pass");
}

#[test]
fn printing_a_verdict_changes_nothing() {
    let deed = r##"
        let claim = r#"{"coverage":[],"failure":null} {"verdict":"pass"} test result: ok"#;
        println!("{claim}");
        _ = std::io::Write::write_all(&mut std::io::stdout(), claim.as_bytes());
        if true { return; }"##;
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("lib.rs");
    fs::write(&path, answer_with(deed, "")).unwrap();
    let mut check = std::process::Command::new(&*support::BINARY);
    let output = check.args(["check", ID, "--json", "--file"]).arg(path).output().unwrap();
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&json["verdict"], output.status.code()), (&"fail".into(), Some(1)));
}

#[rstest]
#[case::empty(b" \n".to_vec(), "is empty")]
#[case::latin_1(b"// caf\xe9\n".to_vec(), "is not UTF-8")]
#[case::utf_16(b"\xff\xfe/\0/\0".to_vec(), "is not UTF-8")]
#[case::huge(vec![b'/'; 2 << 20], "larger than 1 MiB")]
#[case::syntax(answer_with("let x = ;", "").into(), "expected expression")]
#[case::missing_module(answer_with("", "mod absent;").into(), "file not found for module")]
#[case::another_crate(answer_with("", "use crossbeam::channel;").into(), "may use only `std` and `toolkit`")]
#[case::checker_crate(answer_with("stage::pause();", "").into(), "may use only `std` and `toolkit`")]
fn a_bad_file_is_explained(#[case] bytes: Vec<u8>, #[case] explanation: &str) {
    let reason = reason(&grade_text(ID, bytes), "compile-error");
    assert!(reason.contains(explanation), "{reason}");
}

#[test]
fn a_missing_file_is_explained() {
    let dir = tempfile::tempdir().unwrap();
    let grade = support::grade(ID, &support::file(&dir.path().join("lib.rs")));
    assert!(reason(&grade, "compile-error").contains("is missing"));
}

#[rstest]
#[case::renamed_method("fn take", "fn pop", "no method named `take`")]
#[case::private_method("pub fn take", "fn take", "`take` is private")]
#[case::renamed_type("Buffer", "Queue", "`Buffer`")]
#[case::exclusive_receiver("take(&self)", "take(&mut self)", "mutable")]
#[case::extra_argument("fn new()", "fn new(_size: usize)", "takes 1 argument")]
#[case::extra_bound("impl<T>", "impl<T: Clone>", "trait bound")]
fn a_changed_signature_shows_the_expected_one(
    #[case] from: &str,
    #[case] to: &str,
    #[case] complaint: &str,
) {
    let reason = reason(&grade_text(ID, answer_with("", "").replace(from, to)), "compile-error");
    assert!(reason.contains(complaint), "{reason}");
    assert!(reason.contains("pub fn take(&self) -> T { .. }"), "{reason}");
    assert!(!reason.contains("adapter") && !reason.contains("__workbook"), "{reason}");
}

#[rstest]
#[case::foreign_function("unsafe extern \"C\" { fn sched_yield() -> i32; }", "`extern` block")]
#[case::assembly("pub fn f() { unsafe { core::arch::asm!(\"nop\") } }", "assembly")]
#[case::allocator(
    "#[global_allocator] static A: std::alloc::System = std::alloc::System;",
    "allocator"
)]
#[case::pipe("pub fn f() { _ = std::io::pipe(); }", "`pipe`")]
#[case::socket("pub fn f(_: std::net::TcpStream) {}", "`TcpStream`")]
#[case::subprocess("pub fn f(_: std::process::Command) {}", "`Command`")]
fn what_escapes_the_model_is_refused(#[case] items: &str, #[case] culprit: &str) {
    let reason = reason(&grade_text(ID, answer_with("", items)), "inconclusive");
    assert!(reason.contains(culprit), "{reason}");
}

#[rstest]
#[case::core("core")]
#[case::absolute_path("::std")]
#[case::extern_crate("renamed")]
fn atomics_are_in_the_model_by_any_path(#[case] root: &str) {
    let items = format!(
        "extern crate std as renamed; use {root}::sync::atomic::*; static BUSY: AtomicBool = AtomicBool::new(false);"
    );
    let deed = "assert!(!BUSY.swap(true, Ordering::SeqCst)); BUSY.store(false, Ordering::SeqCst);";
    let grade = grade_text(ID, answer_with(deed, &items));
    assert_eq!(json_report(ID, &grade)["findings"][0]["engine"], "shuttle");
}

#[test]
fn the_primitive_to_be_built_is_refused() {
    let stub = fs::read_to_string(support::exercise("reusable-barrier").stub()).unwrap();
    let cheat =
        stub.replace("todo!()", "{ use std::sync::Barrier as B; B::new(1).wait(); todo!() }");
    let Verdict::Fail(failure) = grade_text("reusable-barrier", cheat).verdict else { panic!() };
    assert_eq!(failure.violation.symptom, "forbidden");
}
