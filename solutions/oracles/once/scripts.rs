//! The scenarios that every exercise of the family goes through.

use std::sync::Arc;

use stage::{
    Actor, Mark, Scenario, Shared, actor, breach, draw, flip, pause, pick, settle, symptom, tick,
};

use super::{Ending, Key, Plan, QUICK, Rules, SLOW, Scene, Value};

const PANICS: Plan = Plan { ending: Ending::Panics, ..QUICK };
const SLOW_PANIC: Plan = Plan { slow: true, ..PANICS };

pub fn small(rules: Rules, name: &'static str, script: fn(&mut Scene)) -> Scenario {
    Scenario::small(name, move || Scene::play(rules, &script))
}

/// Each caller has come to rest before the next one starts.
pub fn in_turn(rules: Rules, name: &'static str, plans: &'static [Plan]) -> Scenario {
    Scenario::small(name, move || Scene::play(rules, &|scene| scene.in_turn(plans)))
}

/// The family's scenarios, with the exercise's `own` after the directed ones.
pub fn all(rules: Rules, own: Vec<Scenario>) -> Vec<Scenario> {
    let mut all = vec![
        in_turn(rules, "one call after another", &[QUICK, Plan { key: 2, ..QUICK }]),
        in_turn(rules, "different keys overlap", &[SLOW, Plan { key: 9, ..QUICK }]),
        in_turn(rules, "keys with the same hash overlap", &[SLOW, Plan { key: 2, ..QUICK }]),
        in_turn(rules, "a second caller waits for the first", &[SLOW, QUICK]),
        small(rules, "two callers race to be first", |scene| {
            scene.caller(QUICK);
            scene.caller(QUICK);
        }),
        in_turn(rules, "two callers wait for the first", &[SLOW, QUICK, QUICK]),
        small(rules, "the work takes days", |scene| {
            scene.in_turn(&[SLOW, QUICK]);
            settle();
        }),
        in_turn(rules, "one key needs another", &[Plan { depth: 1, ..QUICK }]),
        in_turn(rules, "a call follows a panic", &[PANICS, Plan { key: 2, ..QUICK }]),
        in_turn(rules, "a panic with two callers waiting", &[SLOW_PANIC, SLOW, SLOW]),
        small(rules, "a caller arrives as the work ends", |scene| arrive_at_the_end(scene, SLOW)),
        small(rules, "a caller arrives as the work panics", |scene| {
            arrive_at_the_end(scene, SLOW_PANIC);
        }),
        small(rules, "two keys have a waiter each", |scene| {
            scene.in_turn(&[SLOW, Plan { key: 2, ..SLOW }, QUICK, Plan { key: 2, ..QUICK }]);
            scene.finish_work(1);
        }),
    ];
    all.extend(own);
    all.push(Scenario::random("many callers", move || Scene::play(rules, &crowd)).weight(8));
    let chain = move || Scene::play(rules, &|scene| scene.in_turn(&[Plan { depth: 40, ..QUICK }]));
    all.push(Scenario::random("a long chain of keys", chain).weight(0));
    all.push(Scenario::stress("thousands of keys", move |scale| sweep(rules, 1_000 * scale, &[3])));
    all
}

fn arrive_at_the_end(scene: &mut Scene, first: Plan) {
    scene.in_turn(&[first, SLOW]);
    scene.caller(SLOW);
    scene.finish_work(0);
}

fn crowd(scene: &mut Scene) {
    let keeps = scene.desk.rules.keeps;
    let setback = if keeps { Ending::Panics } else { Ending::Fails };
    for _ in 0..draw(2..=9) {
        let key = pick(&[1, 1, 2]);
        match draw(0..=5) {
            3 | 4 if !scene.gates.is_empty() => scene.finish_work(draw(0..=scene.gates.len() - 1)),
            5 if keeps => scene.peeker(key),
            _ => {
                let ending = pick(&[Ending::Succeeds, Ending::Succeeds, setback, Ending::Panics]);
                let (slow, depth) = (flip(), draw(0..=4) / 4);
                scene.caller(Plan { key, ending, slow, depth, then_peeks: keeps && flip() });
            }
        }
        if flip() {
            scene.rest();
        }
    }
}

/// In each wave, that many callers go through all the keys together.
pub fn sweep(rules: Rules, keys: usize, waves: &[usize]) {
    let table = (rules.new)();
    let claimed = Shared::new(vec![false; keys]);
    let caller = |is_alone: bool| {
        let (table, claimed) = (Arc::clone(&table), claimed.clone());
        let ask = move |key: usize| {
            let work = || {
                if claimed.with(|claimed| std::mem::replace(&mut claimed[key], true)) {
                    let message = format!("`{}` ran twice for key {key}", rules.closure);
                    let breach = breach(symptom::DONE_TWICE, message);
                    if is_alone { breach.suspect("result-not-shared") } else { breach }.fail();
                }
                pause();
                claimed.with(|claimed| claimed[key] = rules.keeps);
                Ok(Value { call: key, made: Mark::make() })
            };
            tick();
            if !table.run(Key(key), Box::new(work)).is_ok_and(|value| value.call == key) {
                breach("wrong-result", format!("a call for key {key} got another's value")).fail();
            }
        };
        actor("caller", move || (0..keys).for_each(ask))
    };
    for &size in waves {
        let callers: Vec<_> = (0..size).map(|_| caller(size == 1)).collect();
        callers.into_iter().for_each(Actor::join);
    }
}
