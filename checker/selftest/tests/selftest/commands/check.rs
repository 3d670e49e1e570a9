//! `check`, `list`, `trace` and `replay`, and how exercises are named.

use std::process::Command;

use checker::naming;
use rstest::rstest;

use super::sandbox::{
    ANSWER, ID, RIGHT, Run, STATE, Sandbox, WRONG, exercise_count, solved, source,
};
use crate::support::{BINARY, WORKBOOK};

#[rstest]
#[case("barber", "barber")]
#[case("9", "barber")]
#[case("09-barber", "barber")]
#[case("exercises/09-barber/src/lib.rs", "barber")]
#[case("../03-closable-buffer/../09-barber", "barber")]
#[case("fifo", "fifo-barber")]
#[case("Bounded_Buffer", "bounded-buffer")]
fn a_name_finds_its_exercise(#[case] name: &str, #[case] id: &str) {
    assert_eq!(naming::find(&WORKBOOK.exercises().unwrap(), name).unwrap().id, id);
}

#[rstest]
#[case("rwlock", "rw-lock")]
#[case("philosopers", "dining-philosophers")]
#[case("Sleeping barber", "barber")]
#[case("producer consumer", "bounded-buffer")]
#[case("token-bucket", "rate-limiter")]
fn a_typo_or_another_name_gets_a_suggestion(#[case] name: &str, #[case] id: &str) {
    let error = naming::find(&WORKBOOK.exercises().unwrap(), name).unwrap_err().to_string();
    assert!(error.ends_with(&format!("did you mean `{id}`?")), "{error}");
}

#[test]
fn a_wrong_call_exits_with_2_and_names_the_repair() {
    let sandbox = Sandbox::new();
    sandbox.run("check barbre").exits(2).says("did you mean `barber`?");
    sandbox.run("check buffer").exits(2).says("could mean infinite-buffer, closable-buffer");
    sandbox.run("check 0").exits(2).says("cargo workbook list");
    sandbox.run("check barber --file nowhere.rs").exits(2).says("nowhere.rs is not a file");
    sandbox.run("check").exits(2).says("<EXERCISE>");
    let outside = tempfile::tempdir().unwrap();
    Run::of(Command::new(&*BINARY).current_dir(&outside), "").exits(2).says("workbook init");
}

#[test]
fn the_verdict_sets_the_status_and_the_json() {
    let sandbox = Sandbox::new();
    for (text, verdict, status) in [
        (source("stub"), "todo", 1),
        ("pub struct".to_owned(), "compile-error", 1),
        (source(RIGHT), "pass", 0),
        (source(WRONG), "fail", 1),
    ] {
        sandbox.write(ANSWER, &text);
        let json = sandbox.run("check 2 --json").exits(status).json();
        assert_eq!((&json["exercise"], &json["verdict"]), (&ID.into(), &verdict.into()));
    }
    sandbox.run("check 2").exits(1).says("[wait-holding-lock]").omits("\u{1b}");
}

#[test]
fn another_file_leaves_no_mark_on_the_workbook() {
    let sandbox = Sandbox::new();
    let before = sandbox.tree("exercises");
    sandbox.write("other.rs", &source(WRONG));
    sandbox.run("check infinite --file other.rs").exits(1).says("other.rs:");
    assert_eq!(sandbox.tree("exercises"), before);
    assert!(!sandbox.has(".workbook"));
}

#[test]
fn progress_follows_the_files_as_they_are_now() {
    let sandbox = Sandbox::new();
    sandbox.run("").exits(0).says(&solved(0)).says("Start with semaphore");
    sandbox.write(ANSWER, &source(RIGHT));
    sandbox.run("").says(&solved(1)).says("Start with closable-buffer");
    sandbox.write(ANSWER, &source(WRONG));
    sandbox.run("").says(&solved(0)).says("Carry on with infinite-buffer");
    sandbox.run("list").exits(0).says("01 semaphore not started").says("02 infinite-buffer fail");
    let list = sandbox.run("list --json").json();
    assert_eq!(list.as_array().unwrap().len(), exercise_count());
    assert_eq!((&list[1]["id"], &list[1]["status"]), (&ID.into(), &"fail".into()));
}

#[test]
fn trace_writes_a_page_for_a_failure_only() {
    let sandbox = Sandbox::with_answer(WRONG);
    let run = sandbox.run("trace infinite --no-open");
    assert!(sandbox.read(run.exits(0).stdout.trim_end()).contains("<html"));
    sandbox.run("trace barber --output barber.html").exits(1).says("no failure");
    assert!(!sandbox.has("barber.html"));
    sandbox.run(&format!("trace infinite -o {ANSWER}")).exits(2).says("is not a page");
    assert_eq!(sandbox.read(ANSWER), source(WRONG));
}

#[test]
fn replay_runs_the_kept_schedule_on_the_edited_file() {
    let sandbox = Sandbox::new();
    sandbox.run("replay infinite").exits(1).says("no failure to replay");
    sandbox.write(ANSWER, &source(WRONG));
    sandbox.run("check infinite").exits(1);

    let take = "pub fn take(&self) -> T {";
    let printing = format!(r#"{take} println!("taking {{}}", 6 * 7);"#);
    sandbox.write(ANSWER, &source(WRONG).replace(take, &printing));
    sandbox.run("replay infinite").exits(1).says("taking 42").says("FAIL").says("rust-gdb");
    sandbox.write(ANSWER, &source(RIGHT));
    sandbox.run("replay infinite").exits(0).says("no longer fails");

    let mut state = sandbox.state();
    state["exercises"][ID]["schedule"]["scenario"] = "one that an update withdrew".into();
    sandbox.write(STATE, &state.to_string());
    sandbox.run("replay infinite").exits(2).says("no longer has that scenario");
}

#[cfg(unix)]
#[test]
fn a_search_that_is_killed_from_outside_gives_no_verdict() {
    let sandbox = Sandbox::new();
    let (pid_file, new) = (sandbox.root.join("pid"), "pub fn new() -> Self {");
    let stall_once = format!(
        "{new} if !std::fs::exists({pid_file:?}).unwrap() {{
            std::fs::write({pid_file:?}, std::process::id().to_string()).unwrap();
            while std::hint::black_box(true) {{}}
        }}"
    );
    sandbox.write(ANSWER, &source(RIGHT).replace(new, &stall_once));
    let check = || sandbox.run("check infinite --engine stress");
    std::thread::scope(|scope| {
        let killed = scope.spawn(check);
        assert!(super::terminal::eventually(
            || sandbox.has("pid") && !sandbox.read("pid").is_empty()
        ));
        let kill = format!("kill -9 {}", sandbox.read("pid"));
        Run::of(Command::new("sh").args(["-c", &kill]), "").exits(0);
        killed.join().unwrap().exits(2).says("another program stopped the search");
    });
    check().exits(0);
}
