//! `init` and `update`, and what the binary is built from.

use std::fs;
use std::path::Path;

use super::sandbox::{ANSWER, Run, Sandbox, source};
use crate::support::{BINARY, WORKBOOK};

#[test]
fn a_fresh_copy_is_a_workspace_that_agrees_with_its_lock_file() {
    let sandbox = Sandbox::new();
    sandbox.write("exercises/notes/to-do.txt", "no crate");
    let mut cargo = sandbox.command(Path::new(env!("CARGO")), "tree --locked --offline -p barber");
    Run::of(&mut cargo, "").exits(0).says("toolkit");
    for folder in ["book/src", "book/generated", "checker", "docs", "solutions"] {
        let original = checker::files::read_tree(&WORKBOOK.root.join(folder)).unwrap();
        let is_copied = |path: &&_| sandbox.root.join(folder).join(path).exists();
        let is_snapshot_draft = |path: &Path| path.extension().is_some_and(|kind| kind == "new");
        let missing = original.keys().find(|path| !is_copied(path) && !is_snapshot_draft(path));
        assert_eq!(missing, None, "in {folder}");
    }
}

#[test]
fn init_refuses_a_folder_that_holds_files() {
    let sandbox = Sandbox::new();
    sandbox.write(ANSWER, "// mine");
    sandbox.run("init .").exits(2).says("already holds files");
    sandbox.run("init Cargo.toml").exits(2).says("cannot make a workbook");
    assert_eq!(sandbox.read(ANSWER), "// mine");
}

#[test]
fn the_binary_depends_on_nothing_that_a_learner_or_a_command_writes() {
    let rule = fs::read_to_string(BINARY.with_extension("d")).unwrap().replace('\\', "/");
    assert!(rule.contains("solutions/09-barber/stub.rs"));
    for written in ["exercises/09-barber", "exercises ", ".workbook", "book/book/", "book/book "] {
        assert!(!rule.contains(written), "{written}");
    }
}

#[test]
fn update_renews_everything_but_answers() {
    let sandbox = Sandbox::new();
    sandbox.run("update").exits(0).says("has nothing newer");
    let (solutions, barber) = (sandbox.tree("solutions"), sandbox.tree("exercises/09-barber"));
    sandbox.write(ANSWER, "// mine");
    sandbox.write("solutions/02-infinite-buffer/stub.rs", "// an older stub");
    sandbox.write("solutions/09-barber/stub.rs", "// an older stub\n");
    sandbox.write("exercises/09-barber/src/lib.rs", "\u{feff}// an older stub\r\n");
    sandbox.write("exercises/09-barber/Cargo.toml", "");
    sandbox.write("solutions/09-barber/wrong/withdrawn.rs", "// withdrawn");
    fs::remove_dir_all(sandbox.root.join("exercises/14-crawler")).unwrap();

    sandbox.run("update").exits(0).says("The stub of infinite-buffer has changed");
    assert_eq!(sandbox.read(ANSWER), "// mine");
    assert!(
        sandbox.tree("solutions") == solutions && sandbox.tree("exercises/09-barber") == barber
    );
    assert!(sandbox.has("exercises/14-crawler/Cargo.toml"));
    assert!(sandbox.has(".workbook/updates/1/solutions/09-barber/wrong/withdrawn.rs"));
}

#[test]
fn an_answer_follows_its_exercise_to_a_new_number() {
    let sandbox = Sandbox::new();
    sandbox.write(ANSWER, "// mine");
    for top in ["exercises", "solutions"].map(|top| sandbox.root.join(top)) {
        fs::rename(top.join("02-infinite-buffer"), top.join("77-infinite-buffer")).unwrap();
    }
    sandbox.run("update").exits(0).says("is now exercises/02-infinite-buffer");
    assert_eq!(sandbox.read(ANSWER), "// mine");
    assert_eq!(sandbox.read("solutions/02-infinite-buffer/stub.rs"), source("stub"));
    assert!(!sandbox.has("solutions/77-infinite-buffer"));
}

#[test]
fn update_does_not_go_back_to_an_older_version() {
    let sandbox = Sandbox::new();
    let newer = "[workspace.package]\nversion = \"999.0.0\"\n";
    sandbox.write("Cargo.toml", newer);
    sandbox.run("update").exits(2).says("newer than this program");
    assert_eq!(sandbox.read("Cargo.toml"), newer);
}
