//! The scenarios of the family, and those for looking without waiting.

#[path = "../oracles/once/mod.rs"]
pub mod once;

use std::sync::Arc;

use stage::Scenario;

use crate::once::scripts::{self, small, sweep};
use crate::once::{Plan, QUICK, Rules, SLOW, Scene, Table};

pub fn all(new: fn() -> Arc<dyn Table>) -> Vec<Scenario> {
    let rules = Rules { new, method: "get_or_compute", closure: "compute", keeps: true };
    let own = vec![
        small(rules, "a look at a stored value", |scene| look_after(scene, &[QUICK])),
        small(rules, "a look during a compute", |scene| look_after(scene, &[SLOW])),
        small(rules, "a hit while another key is computed", |scene| {
            look_after(scene, &[QUICK, Plan { key: 2, ..SLOW }, QUICK]);
        }),
        small(rules, "a look races with a hit", |scene| {
            scene.in_turn(&[QUICK]);
            scene.caller(QUICK);
            scene.peeker(QUICK.key);
        }),
        small(rules, "a look races with the end of a compute", |scene| {
            scene.in_turn(&[SLOW, QUICK]);
            scene.peeker(QUICK.key);
            scene.finish_work(0);
        }),
        small(rules, "two callers race, and look when they are done", |scene| {
            (0..2).for_each(|_| scene.caller(Plan { then_peeks: true, ..QUICK }));
        }),
        Scenario::stress("thousands of values are kept", move |_| sweep(rules, 1_200, &[1, 1])),
    ];
    scripts::all(rules, own)
}

fn look_after(scene: &mut Scene, plans: &[Plan]) {
    scene.in_turn(plans);
    scene.peeker(QUICK.key);
}
