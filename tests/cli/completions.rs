//! `crms completions`. `scripts/smoke-test` lets Bash judge its script.

use crate::Desk;

#[test]
fn every_shell_gets_the_commands_and_their_options_but_not_the_hidden_worker() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        let script = Desk::with(&[]).succeeds(&format!("completions {shell}"));
        assert!(script.contains("verify") && script.contains("allow-clipped"), "{shell}");
        assert!(
            ["__worker", "\"worker\"", "'worker", "cand worker"].iter().all(|entry| !script.contains(entry)),
            "{shell}"
        );
    }
}
