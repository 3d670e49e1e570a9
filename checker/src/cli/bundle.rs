//! The workbook that this program was built from, without the exercise crates. See `build.rs`.

use std::io;
use std::path::Path;

use checker::workbook::Workbook;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

/// Each file's path from the workbook's root, and its contents.
pub fn files() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    FILES.iter().map(|&(path, contents)| (Path::new(path), contents))
}

pub fn was_built_from(workbook: &Workbook) -> bool {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent() == Some(&workbook.root)
}

/// Whether `path` is a bundled file, or a folder that holds one.
pub fn holds(path: &Path) -> bool {
    files().any(|(bundled, _)| bundled.starts_with(path))
}

/// Lets the file at `path` be run, if it is a script and the system has such a permission.
pub fn permit_script(path: &Path, contents: &[u8]) -> io::Result<()> {
    if !contents.starts_with(b"#!/") {
        return Ok(());
    }
    #[cfg(unix)]
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    #[cfg(not(unix))]
    let permissions = path.metadata()?.permissions();
    std::fs::set_permissions(path, permissions)
}
