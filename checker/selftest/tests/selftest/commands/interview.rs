//! `interview`, in a terminal and from a script.

use rstest::rstest;

use super::sandbox::{ANSWER, ID, RIGHT, STATE, Sandbox, WRONG, source};
use super::terminal::{CTRL_C, Straggler, Terminal, eventually};
use crate::support::{WORKBOOK, exercise};

const SCRATCH: &str = ".workbook/interviews/1/src/lib.rs";

/// Moves the first interview's start into the past.
fn let_pass(sandbox: &Sandbox, seconds: u64) {
    let mut state = sandbox.state();
    let started = &mut state["interviews"][0]["started"];
    *started = (started.as_u64().unwrap() - seconds).into();
    sandbox.write(STATE, &state.to_string());
}

#[test]
fn goes_from_the_prompt_to_the_rubric_and_survives_a_closed_terminal() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::run(&sandbox, "interview infinite --minutes 30");
    terminal.expect("you have 30 minutes").expect("Interviewer:").expect(SCRATCH);
    terminal.expect("left] >").press("can there be many consumers?\n").expect("Any number");
    terminal.expect("left] >").press("hint\n").expect("No hints");
    sandbox.write(SCRATCH, &source(RIGHT));
    drop(terminal);

    let mut terminal = Terminal::run(&sandbox, "interview");
    terminal.expect("Carrying on").expect("You: How many producers").expect("left] >");
    terminal.press("done\n").expect("PASS").expect("you asked 1 of").expect("Follow-up 1 of");
    terminal.press("\n").expect("A good reply").expect("Follow-up 2 of");
    terminal.press("all\n").expect("Rubric").expect("excellent");
    assert!(terminal.wait().success());

    sandbox.run("interview --history").exits(0).says("infinite-buffer pass").says("of 30:00");
    assert_eq!(sandbox.read(ANSWER), source("stub"));
    assert_eq!(sandbox.read(SCRATCH), source(RIGHT));
}

#[test]
fn ctrl_c_while_grading_leaves_no_process_and_the_interview_open() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::run(&sandbox, "interview infinite");
    terminal.expect("left] >");
    let straggler = Straggler::save(&sandbox, SCRATCH, || _ = terminal.press("done\n"));
    terminal.press(CTRL_C).wait();
    assert!(eventually(|| straggler.is_gone()));
    assert!(terminal.is_as_it_was());
    sandbox.run("").says("interview on infinite-buffer is still open");
}

#[rstest]
#[case("is there just one barber", "Only one barber?")]
#[case("do I need fairness?", "Must customers be served in the order")]
#[case("what happens when the shop is full?", "When the shop is full")]
#[case("2", "Does n include")]
fn a_question_is_understood_in_other_words(#[case] typed: &str, #[case] prepared: &str) {
    Sandbox::new().run_typing("interview barber", typed).says(&format!("Taken as: {prepared}"));
}

#[test]
fn the_prompt_shows_unasked_that_time_has_run_out() {
    let sandbox = Sandbox::new();
    sandbox.run("interview infinite --minutes 1").exits(0);
    let_pass(&sandbox, 58);
    Terminal::run(&sandbox, "interview").expect("over] >");
}

#[test]
fn shows_overtime_and_records_it() {
    let sandbox = Sandbox::new();
    sandbox.run("interview infinite --minutes 1").exits(0);
    let_pass(&sandbox, 600);
    sandbox.write(SCRATCH, &source(WRONG));
    let run = sandbox.run_typing("interview", "done\n");
    run.exits(0).says("over] >").says("[wait-holding-lock]").says("of 1:00, over");
}

#[test]
fn gives_no_help_until_it_has_ended() {
    let sandbox = Sandbox::new();
    sandbox.run("interview infinite").exits(0);
    for command in ["hint infinite", "solution infinite --reveal", "review infinite"] {
        sandbox.run(command).exits(2).says("no help during your interview");
    }
    sandbox.write(ANSWER, &source(RIGHT));
    sandbox.run("check infinite").exits(0);
    sandbox.run("review").exits(0).omits("infinite-buffer");
    sandbox.run("hint crawler").exits(0);
    sandbox.run("interview crawler").exits(2).says("infinite-buffer is still open");
    sandbox.run("interview --abandon").exits(0).says(SCRATCH);
    sandbox.run("hint infinite").exits(0);
    sandbox.run("interview --finish").exits(2).says("no interview is open");
}

#[test]
fn asks_before_taking_an_answer_that_does_not_compile() {
    let sandbox = Sandbox::new();
    sandbox.run("interview infinite").exits(0);
    sandbox.write(SCRATCH, "pub struct");
    sandbox.run_typing("interview", "done\nn\n").says("COMPILE ERROR").omits("Rubric");
    sandbox.run_typing("interview", "done\ny\n").says("Rubric");
    assert_eq!(sandbox.state()["interviews"][0]["ending"]["verdict"], "compile-error");
}

#[test]
fn a_surprise_is_an_exercise_not_yet_sat() {
    let sandbox = Sandbox::new();
    for other in WORKBOOK.exercises().unwrap().iter().filter(|other| other.id != ID) {
        sandbox.run_typing(&format!("interview {}", other.id), "abandon\n").exits(0);
    }
    sandbox.run("interview").says(&exercise(ID).details().unwrap().interview.prompt);
}

#[test]
fn every_prepared_question_gets_its_own_answer() {
    let sandbox = Sandbox::new();
    for exercise in WORKBOOK.exercises().unwrap() {
        let prepared = exercise.details().unwrap().interview.clarifications;
        let typed: String = prepared.iter().map(|one| format!("{}\n", one.question)).collect();
        let run = sandbox.run_typing(&format!("interview {}", exercise.id), &(typed + "abandon"));
        prepared.iter().for_each(|one| _ = run.says(&format!("Taken as: {}", one.question)));
    }
    sandbox
        .run_typing("interview infinite", "zebras?\n99\n")
        .says("nothing on that")
        .omits("Taken");
}
