//! Work that is done once for each key: callers lead, follow, fail and panic.

mod ledger;
pub mod scripts;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use stage::{
    Actor, Gate, Mark, Shared, actor, call, callback, catch_panic, panic_on_purpose, rest, settle,
};

use self::ledger::Ledger;

/// Neighbouring keys hash alike, so that only `Eq` tells them apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key(pub usize);

impl Key {
    fn bucket(self) -> usize {
        self.0 / 8
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bucket().hash(state);
    }
}

/// Says which call's work made it.
#[derive(Clone)]
pub struct Value {
    call: usize,
    made: Mark,
}

pub type Outcome = Result<Value, Value>;

pub trait Table: Send + Sync {
    fn run(&self, key: Key, work: Box<dyn FnOnce() -> Outcome + '_>) -> Outcome;

    /// Looks without waiting. Only called if outcomes are kept.
    fn peek(&self, _key: Key) -> Option<Value> {
        None
    }
}

/// How an exercise differs from the others of the family.
#[derive(Clone, Copy)]
pub struct Rules {
    pub new: fn() -> Arc<dyn Table>,
    /// What the exercise calls the method and its closure.
    pub method: &'static str,
    pub closure: &'static str,
    /// Whether an outcome is kept for ever, or only shared with the calls that overlap it.
    pub keeps: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Succeeds,
    Fails,
    Panics,
}

/// One call, and what its work does if it is run.
#[derive(Clone, Copy)]
pub struct Plan {
    pub key: usize,
    pub ending: Ending,
    pub slow: bool,
    /// The work itself asks for the next key up, and so on to this depth.
    pub depth: usize,
    /// The caller looks at its key as soon as the call has returned.
    pub then_peeks: bool,
}

pub const QUICK: Plan =
    Plan { key: 1, ending: Ending::Succeeds, slow: false, depth: 0, then_peeks: false };
pub const SLOW: Plan = Plan { slow: true, ..QUICK };

#[derive(Clone)]
struct Desk {
    rules: Rules,
    table: Arc<dyn Table>,
    ledger: Shared<Ledger>,
}

impl Desk {
    fn run(&self, plan: Plan, gate: Option<Gate>) {
        let span = call(self.rules.method, format_args!("key {}", plan.key));
        let index = self.ledger.with(|ledger| ledger.call_began(plan.key));
        let run = || self.table.run(Key(plan.key), Box::new(|| self.work(index, plan, gate)));
        // Where no panic is planned, one is left to be reported with its own line and message.
        let expects_panics = self.ledger.with(|ledger| ledger.expects_panics);
        let outcome = if expects_panics { catch_panic(run) } else { Some(run()) };
        match &outcome {
            Some(outcome) => span.end(self.show(outcome)),
            None => span.end("panicked"),
        };
        self.ledger.with(|ledger| ledger.call_returned(index, outcome));
        if plan.then_peeks {
            self.peek(plan.key);
        }
    }

    fn work(&self, index: usize, plan: Plan, gate: Option<Gate>) -> Outcome {
        let span = callback(self.rules.closure, format_args!("key {}", plan.key));
        self.ledger.with(|ledger| ledger.work_began(index));
        if plan.depth > 0 {
            self.run(Plan { key: plan.key + 1, depth: plan.depth - 1, ..QUICK }, None);
        }
        gate.inspect(Gate::pass);
        let value = Value { call: index, made: Mark::make() };
        let outcome = if plan.ending == Ending::Fails { Err(value) } else { Ok(value) };
        if plan.ending == Ending::Panics {
            span.end("");
        } else {
            span.end(self.show(&outcome));
        }
        self.ledger.with(|ledger| ledger.work_ended(index, plan.ending));
        if plan.ending == Ending::Panics { panic_on_purpose() } else { outcome }
    }

    fn peek(&self, key: usize) {
        let span = call("get", format_args!("key {key}"));
        let index = self.ledger.with(|ledger| ledger.peek_began(key));
        let value = self.table.peek(Key(key));
        match &value {
            Some(value) => span.end(format_args!("Some(value {})", value.call + 1)),
            None => span.end("None"),
        };
        self.ledger.with(|ledger| ledger.peek_returned(index, value));
    }

    fn show(&self, outcome: &Outcome) -> impl std::fmt::Display {
        std::fmt::from_fn(move |f| match outcome {
            Ok(value) if self.rules.keeps => write!(f, "value {}", value.call + 1),
            Ok(value) => write!(f, "Ok(value {})", value.call + 1),
            Err(error) => write!(f, "Err(error {})", error.call + 1),
        })
    }
}

pub struct Scene {
    desk: Desk,
    actors: Vec<Actor>,
    /// Those that are still closed, the oldest first.
    gates: Vec<Gate>,
}

impl Scene {
    pub fn play(rules: Rules, script: &dyn Fn(&mut Self)) {
        let ledger = Shared::new(Ledger::new(rules));
        let desk = Desk { rules, table: (rules.new)(), ledger };
        let mut scene = Self { desk, actors: Vec::new(), gates: Vec::new() };
        script(&mut scene);
        scene.rest();
        while !scene.gates.is_empty() {
            scene.finish_work(0);
            scene.rest();
        }
        // The key must still be usable, whatever has happened to it.
        scene.in_turn(&[QUICK]);
        settle();
        scene.actors.into_iter().for_each(Actor::join);
    }

    fn next_role(&self) -> String {
        format!("caller {}", char::from(b'A' + self.actors.len() as u8))
    }

    pub fn caller(&mut self, plan: Plan) {
        let (role, desk) = (self.next_role(), self.desk.clone());
        let gate = plan.slow.then(|| Gate::new(format!("slow work for key {}", plan.key)));
        self.gates.extend(gate.clone());
        desk.ledger.with(|ledger| ledger.expects_panics |= plan.ending == Ending::Panics);
        self.actors.push(actor(role, move || desk.run(plan, gate)));
    }

    pub fn peeker(&mut self, key: usize) {
        let desk = self.desk.clone();
        self.actors.push(actor(self.next_role(), move || desk.peek(key)));
    }

    pub fn in_turn(&mut self, plans: &[Plan]) {
        for &plan in plans {
            self.caller(plan);
            self.rest();
        }
    }

    /// Opens one of the gates that are still closed.
    pub fn finish_work(&mut self, gate: usize) {
        self.gates.remove(gate).open();
    }

    pub fn rest(&self) {
        rest();
        self.desk.ledger.with(Ledger::judge_rest);
    }
}
