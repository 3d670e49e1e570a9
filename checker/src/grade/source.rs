//! Reading an answer's files, and what their tokens say about how to run them.

use std::path::Path;
use std::{fs, io};

use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::Options;
use crate::catalog::Exercise;
use crate::verdict::{Grade, SourceFile, Verdict};
use crate::workbook::Workbook;

/// A long answer has 20 KiB.
const MOST_BYTES: u64 = 1 << 20;

/// Code that names one of these can see a moment between two operations, where a coarse run has
/// no switch point.
const KEEN_EYED: [&str; 14] = [
    "get_mut",
    "into_inner",
    "is_finished",
    "is_poisoned",
    "make_mut",
    "strong_count",
    "try_lock",
    "try_read",
    "try_unwrap",
    "try_write",
    "unsafe",
    "unwrap_or_clone",
    "upgrade",
    "weak_count",
];
/// These are keen-eyed only on an `Arc`, which has them as functions and not as methods.
const ALSO_METHODS: [&str; 2] = ["get_mut", "into_inner"];

/// The answer's root file, or its grade where that needs no compiler.
pub fn open(
    workbook: &Workbook,
    exercise: &Exercise,
    options: &Options,
) -> Result<Result<SourceFile, Box<Grade>>> {
    let path = options.file.clone().unwrap_or_else(|| exercise.answer());
    let settled =
        |verdict| Ok(Err(Box::new(Grade { verdict, sources: Vec::new(), coverage: Vec::new() })));
    let reset = format!("`cargo workbook reset {}` brings the stub back", exercise.id);
    let problem = match read(&path) {
        Ok(text) if text.trim().is_empty() => format!("is empty\nhelp: {reset}"),
        Ok(text) if text.trim_end() == read(&exercise.stub())?.trim_end() => {
            return settled(Verdict::NotStarted);
        }
        Ok(text) => return Ok(Ok(SourceFile { name: String::new(), path, text })),
        Err(error) => match error.kind() {
            io::ErrorKind::NotFound => format!("is missing\nhelp: {reset}"),
            io::ErrorKind::InvalidData => {
                "is not UTF-8\nhelp: save it again, with the encoding UTF-8".into()
            }
            io::ErrorKind::FileTooLarge => {
                "is larger than 1 MiB\nhelp: is it the right file?".into()
            }
            _ => format!("cannot be read: {error}"),
        },
    };
    settled(Verdict::CompileError(format!("error: {} {problem}\n", workbook.shown(&path))))
}

/// As the compiler sees it.
pub fn read(path: &Path) -> io::Result<String> {
    if fs::metadata(path)?.len() > MOST_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(crate::files::as_compiled(&fs::read_to_string(path)?))
}

#[derive(Clone, Default)]
pub struct Traits {
    /// See [`protocol::Request::fine_grained`].
    pub fine_grained: bool,
    pub catches_panics: bool,
    pub has_unsafe: bool,
    /// Something that runs where the model cannot see it.
    pub escape: Option<&'static str>,
}

impl Traits {
    pub fn of(sources: &[SourceFile]) -> Self {
        let mut traits = Self::default();
        sources.iter().for_each(|file| traits.scan(file.text.parse().unwrap_or_default()));
        traits
    }

    fn scan(&mut self, tokens: TokenStream) {
        let mut before = [String::new(), String::new()];
        for token in tokens {
            let text = match token {
                TokenTree::Group(group) => {
                    let after_extern = before[1] == "extern"
                        || (before[0] == "extern" && before[1].starts_with('"'));
                    if after_extern && group.delimiter() == Delimiter::Brace {
                        self.escape = Some("an `extern` block");
                    }
                    self.scan(group.stream());
                    String::new()
                }
                other => other.to_string(),
            };
            let is_other_method = before[1] == "." && ALSO_METHODS.contains(&&*text);
            self.fine_grained |= KEEN_EYED.contains(&&*text) && !is_other_method;
            self.catches_panics |= text == "catch_unwind";
            self.has_unsafe |= text == "unsafe";
            if text == "global_allocator" {
                self.escape = Some("an allocator of its own");
            }
            if text == "!" && ["asm", "global_asm", "naked_asm"].contains(&&*before[1]) {
                self.escape = Some("assembly");
            }
            before.rotate_left(1);
            before[1] = text;
        }
    }
}
