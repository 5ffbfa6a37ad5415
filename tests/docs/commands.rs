//! The manual's shell commands, run as a reader would type them. They need Bash, curl, jq, OpenSSL, psql, Vault, pyHanko
//! and pdfsig, and the services of `.ci/services`.

#![cfg(test)]

mod pages;
mod shown;

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::pages::{Block, Page, ROOT, assert_no_faults};

fn service(name: &str) -> String {
    env::var(format!("CRMS_TEST_{name}")).unwrap_or_else(|_| panic!("run this suite with .ci/services"))
}

/// The manual gives PostgreSQL and MinIO their usual ports. No other address may be left, so that a command can reach
/// only what the tests have started.
fn with_our_addresses(block: &Block) -> String {
    let postgres = service("POSTGRES");
    let addresses = [("localhost:5432", postgres.split_once('@').unwrap().1), ("localhost:9000", &service("MINIO"))];
    let rest = addresses.iter().fold(block.text.clone(), |text, (usual, _)| text.replace(usual, "OURS"));
    for (_, after) in rest.match_indices("://").map(|(at, _)| rest.split_at(at + 3)) {
        let address = after.split(['/', ' ', '\n']).next().unwrap();
        assert!(address.ends_with("OURS") || address == "documents", "{}: write $CRMS_URL for {address}", block.place);
    }
    addresses.iter().fold(block.text.clone(), |text, (usual, ours)| text.replace(usual, ours))
}

/// Bash goes through the page's commands in `folder/desk`, and leaves the output of each in `folder`.
fn run(page: &Page, commands: &[&Block], folder: &Path) -> std::process::Output {
    let stem = Path::new(&page.name).file_stem().unwrap().to_str().unwrap();
    let mut script = format!("source \"$ROOT/tests/docs/session.bash\"\nprepare {stem}\n");
    for (number, block) in commands.iter().enumerate() {
        fs::write(folder.join(format!("{number}.sh")), with_our_addresses(block)).unwrap();
        if ["$CRMS_URL", "crms push", "crms pull", "crms backup"].iter().any(|word| block.text.contains(word)) {
            script.push_str("need_server\n");
        }
        let verb = if block.is("fails") { "must_fail" } else { "source" };
        writeln!(script, "{verb} ../{number}.sh >../{number}.out 2>&1").unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_crms")).parent().unwrap().display();
    let mut bash = Command::new("bash");
    bash.env_clear().env("PATH", format!("{binaries}:{}", env::var("PATH").unwrap())).env("ROOT", ROOT);
    bash.envs(["POSTGRES", "MINIO", "VAULT"].map(|name| (name, service(name)))).env("HOME", folder);
    bash.args(["-c", &script]).current_dir(folder.join("desk")).stdin(Stdio::null()).output().unwrap()
}

/// A request that saves an answer in JSON under the name of a document has not done what it says.
fn check_documents(desk: &Path) -> Result<(), String> {
    for entry in WalkDir::new(desk).into_iter().map(Result::unwrap) {
        let start = match entry.path().extension().and_then(|ending| ending.to_str()) {
            Some("pdf") => "%PDF-",
            Some("zip" | "xlsx" | "docx") => "PK",
            Some("pem") => "-----BEGIN",
            _ => continue,
        };
        if !fs::read(entry.path()).unwrap().starts_with(start.as_bytes()) {
            return Err(format!("{} is not what its name says", entry.file_name().display()));
        }
    }
    Ok(())
}

fn follow(page: &Page) -> Result<(), String> {
    let blocks = page.blocks();
    let commands: Vec<_> = blocks.iter().filter(|block| block.is_command()).collect();
    let folder = TempDir::new().unwrap();
    let desk = folder.path().join("desk");
    fs::create_dir(&desk).unwrap();
    blocks.iter().for_each(|block| block.save_in(&desk));

    let session = run(page, &commands, folder.path());
    let read = |number| fs::read_to_string(folder.path().join(format!("{number}.out"))).ok();
    let outputs: Vec<_> = commands.iter().zip((0..).map_while(read)).collect();
    if !session.status.success() {
        let last = outputs.last().map(|(block, output)| format!("{}:\n{output}", block.place)).unwrap_or_default();
        return Err(format!("{} failed. {}{last}", page.name, String::from_utf8_lossy(&session.stderr)));
    }
    assert_eq!(outputs.len(), commands.len(), "{}", page.name);
    outputs.iter().try_for_each(|(block, output)| shown::compare(block, output))?;
    check_documents(&desk).map_err(|fault| format!("{}: {fault}", page.name))
}

#[test]
fn every_command_does_what_its_page_says() {
    assert_no_faults(pages::manual().iter().filter_map(|page| follow(page).err()));
}
