//! What has become of an item. Its problem is stored as JSON, so the fields keep their names.

use crms_base::{Position, Problem, ProblemKind, Result, Violation};
use crms_store::ItemEntry;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::internal_error;

/// What has become of an item.
#[derive(Clone, Debug)]
pub struct ItemReport {
    /// Counts from 1, in the order in which the items came.
    pub number: i64,
    /// `pending`, `done` or `failed`.
    pub state: &'static str,
    /// Its row or line in the file that was sent.
    pub row: Option<i64>,
    /// The caller's name for it.
    pub reference: Option<String>,
    /// The id of its FINAL document.
    pub document: Option<String>,
    /// Why it failed, and the id of that exception record.
    pub problem: Option<(Problem, Uuid)>,
}

impl ItemReport {
    pub(super) fn new(ItemEntry { number, state, row, reference, document, problem, .. }: ItemEntry) -> Result<Self> {
        let problem = problem.as_deref().map(StoredProblem::read).transpose()?;
        Ok(Self { number, state: state.name(), row, reference, document, problem })
    }
}

/// All of a problem but its cause, which is the operator's.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredProblem {
    id: String,
    key: String,
    detail: String,
    hint: Option<String>,
    position: Option<Position>,
    source_line: Option<String>,
    call_chain: Vec<String>,
    violations: Vec<Violation>,
}

impl StoredProblem {
    pub fn write(problem: &Problem, id: Uuid) -> Result<String> {
        let stored = Self {
            id: id.to_string(),
            key: problem.kind.key().to_owned(),
            detail: problem.detail.clone(),
            hint: problem.hint.clone(),
            position: problem.position,
            source_line: problem.source_line.clone(),
            call_chain: problem.call_chain.clone(),
            violations: problem.violations.clone(),
        };
        serde_json::to_string(&stored).map_err(internal_error)
    }

    pub fn read(json: &str) -> Result<(Problem, Uuid)> {
        let Self { id, key, detail, hint, position, source_line, call_chain, violations } =
            serde_json::from_str(json).map_err(internal_error)?;
        // During an upgrade, another node may know a kind that this one does not.
        let kind = ProblemKind::ALL.iter().copied().find(|kind| kind.key() == key).unwrap_or(ProblemKind::RenderFailed);
        let mut problem = Problem::new(kind, detail);
        (problem.hint, problem.position, problem.source_line) = (hint, position, source_line);
        (problem.call_chain, problem.violations) = (call_chain, violations);
        Ok((problem, id.parse().map_err(internal_error)?))
    }
}
