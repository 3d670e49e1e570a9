//! Finds the exercise that a person means.

use std::path::Path;

use anyhow::{Result, bail};

use crate::catalog::Exercise;

/// How alike a typo and an id must be, from 0 to 1, for the id to be suggested.
const SUGGESTION_THRESHOLD: f64 = 0.6;

/// `name` is an id, a number, a folder's name, a path through that folder, or a part of one id.
pub fn find<'a>(exercises: &'a [Exercise], name: &str) -> Result<&'a Exercise> {
    let wanted = as_id(name);
    let is_named =
        |exercise: &&Exercise| wanted == exercise.id || wanted.parse() == Ok(exercise.number);
    let in_folder = |part| exercises.iter().find(|exercise| part == exercise.folder());
    let by_path = || Path::new(&wanted).iter().rev().find_map(in_folder);
    if let Some(exercise) = exercises.iter().find(is_named).or_else(by_path) {
        return Ok(exercise);
    }

    let can_be_part = wanted.contains(char::is_alphabetic);
    let has_part = |exercise: &&Exercise| can_be_part && exercise.folder().contains(&wanted);
    match exercises.iter().filter(has_part).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => match closest(exercises, &wanted) {
            Some(near) => bail!("there is no exercise `{name}`: did you mean `{}`?", near.id),
            None => bail!("there is no exercise `{name}`: `cargo workbook list` shows them all"),
        },
        ref several => {
            let ids: Vec<_> = several.iter().map(|exercise| exercise.id.as_str()).collect();
            bail!("`{name}` could mean {}: name one of them", ids.join(", "))
        }
    }
}

fn as_id(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// The exercise most like `typo`: in its id, a word of its id, or a name that it has elsewhere.
fn closest<'a>(exercises: &'a [Exercise], typo: &str) -> Option<&'a Exercise> {
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(typo, name);
    let score = |exercise: &Exercise| {
        let mut names = vec![exercise.id.clone(), exercise.folder().to_owned()];
        if let Ok(details) = exercise.details() {
            names.push(details.title);
            names.extend(details.known_as);
        }
        let whole = names.iter().map(|name| likeness(&as_id(name))).fold(0.0, f64::max);
        (exercise.id.split('-').map(likeness).fold(whole, f64::max), whole)
    };
    exercises
        .iter()
        .map(|exercise| (score(exercise), exercise))
        .filter(|((best, _), _)| *best >= SUGGESTION_THRESHOLD)
        .max_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))
        .map(|(_, exercise)| exercise)
}

impl Exercise {
    /// Such as `09-barber`.
    pub fn folder(&self) -> &str {
        self.solutions_dir.file_name().and_then(|name| name.to_str()).unwrap_or(&self.id)
    }
}
