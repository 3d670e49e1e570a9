//! Faults on the way into or out of a closure that must wait its turn.
//!
//! The state is often in a `Vec`, where a change leaves no record. So any mutable use of a guard
//! counts as a change here, and the patterns that rely on that are tried last.

use protocol::{Action, Op, Refusal, Wake, symptom};

use super::wakeups::no_second_look;
use super::{Case, Diagnosis};

const TOO_SOON: [&str; 5] = ["overlap", "lent-twice", "out-of-turn", "left-early", "bonded-early"];

/// The last step of the thread that went ahead too soon.
fn hasty_step(case: &Case) -> Option<usize> {
    let &thread = case.violation.threads.first()?;
    case.by(thread).last().copied().filter(|_| TOO_SOON.iter().any(|it| case.shows(it)))
}

fn may_change(case: &Case, at: usize) -> bool {
    *case.action(at) == Action::Deref { mutable: true }
}

/// `timing-guess`: a thread goes ahead because time has passed, with no look at anything since.
pub fn timing_guess(case: &Case) -> Option<Diagnosis> {
    let is_time_up = |at: usize| {
        matches!(
            case.action(at),
            Action::Did(Op::Sleep)
                | Action::Woke(Wake::TimedOut)
                | Action::Refused(_, Refusal::TimedOut)
        )
    };
    let is_informed = |at: usize| {
        matches!(
            case.action(at),
            Action::Deref { mutable: false } | Action::Did(Op::Load | Op::Acquire | Op::Receive)
        ) || case.is_wait(at)
    };
    let mut own = case.before_in_call(hasty_step(case)?).iter().copied();
    let woke = own.rfind(|&at| is_time_up(at) || is_informed(at)).filter(|&at| is_time_up(at))?;
    let label = format!("{} goes on only because its time is up", case.who(woke));
    case.name("timing-guess", [(woke, label)])
}

/// `if-instead-of-while`: the thread that went ahead too soon had just trusted a wake-up.
pub fn hasty_wake_up(case: &Case) -> Option<Diagnosis> {
    hasty_step(case).and_then(|_| no_second_look(case))
}

/// `check-then-act`: a thread makes a test, lets the lock go, and acts without repeating the test.
pub fn outdated_test(case: &Case) -> Option<Diagnosis> {
    let is_underflow = |&at: &usize| matches!(case.action(at), Action::Panic { message, .. } if message.contains("subtract"));
    let own = case.before_in_call(hasty_step(case).or(case.panic().filter(is_underflow))?);
    let act = own.iter().copied().rfind(|&at| may_change(case, at))?;
    let is_test = |at: usize| {
        let is_repeated = own.iter().any(|&later| later > at && case.same_site(later, at));
        *case.action(at) == Action::Deref { mutable: false }
            && case.same_object(at, act)
            && !is_repeated
    };
    let (test, rival) = own.iter().rev().filter(|&&at| is_test(at)).find_map(|&test| {
        let is_rival = |&at: &usize| {
            (test..act).contains(&at) && may_change(case, at) && !case.same_thread(at, act)
        };
        Some((test, case.on_same(act).rfind(is_rival)?))
    })?;
    let (who, what) = (case.who(test), case.what(test));
    let labels = [
        (test, format!("{who} looks at {what}, and later unlocks it")),
        (rival, format!("{} changes {what} meanwhile", case.who(rival))),
        (act, format!("{who} acts on what it saw before")),
    ];
    case.name("check-then-act", labels)
}

/// `lost-wakeup`: a call gives up its claim after its closure and returns, and a thread that was
/// asleep by then is never woken.
pub fn silent_exit(case: &Case) -> Option<Diagnosis> {
    let is_wronged = |&&at: &&usize| case.concerns(at) && case.is_wait(at);
    let sleep = *case.final_sleeps().iter().find(is_wronged)?;
    let is_exit = |&at: &usize| {
        let before = case.before_in_call(at);
        may_change(case, at)
            && case.before_in_call(sleep).iter().any(|&look| case.same_object(look, at))
            && before.iter().any(|&earlier| case.is_callback(earlier))
            && case.call_at(at).is_some_and(|call| call.end.is_some())
    };
    let exit = (sleep..case.all().end).rfind(is_exit).filter(|_| case.shows(symptom::STUCK))?;
    let (who, other, what) = (case.who(sleep), case.who(exit), case.what(exit));
    let labels = [
        (exit, format!("{other} changes {what} as it leaves, and sends {who} no signal")),
        (sleep, format!("{who} sleeps here, and nothing wakes it")),
    ];
    case.name("lost-wakeup", labels)
}
