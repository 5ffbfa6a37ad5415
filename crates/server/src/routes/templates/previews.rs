//! What an editor needs: previews with their findings, the examples, and Word files as templates.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_render::{Grid, Revision, read_folder};
use crms_service::{Caller, Page, Permit, Previewed, View, may};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use super::scoped::Scoped;
use crate::access::Allowed;
use crate::app::App;
use crate::extract::Segments;
use crate::json::revision::{RevisionJson, file_content, files_json, read_new_revision};
use crate::json::{self, Base64, Decoded};
use crate::problem::{ProblemJson, Reply};
use crate::routes::render::WarningJson;
use crate::routes::{GET, POST, Shared, Table};
use crate::transport::receive;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DraftBody<'a> {
    #[serde(borrow)]
    revision: &'a RawValue,
    files: Option<String>,
    format: Option<String>,
    language: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WordBody {
    docx: Decoded,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct PreviewJson<'a> {
    variables: &'a [String],
    warnings: Vec<WarningJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    document: Option<DocumentJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<ProblemJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    files: Option<&'a str>,
    files_needed: bool,
}

#[derive(Serialize)]
struct DocumentJson<'a> {
    format: &'a str,
    data: Base64<'a>,
    grid: Option<&'a Grid>,
}

pub(super) fn add_to(table: &mut Table) {
    table
        .api(POST, "/crms/preview", of_draft)
        .is("previewDraft", "Renders and checks the sample of a revision that is not stored")
        .takes("Draft")
        .gives(200, "Preview");
    table
        .api(GET, "/crms/templates/{name}/revisions/{number}/preview", of_revision)
        .is("previewRevision", "Renders and checks a revision's sample")
        .asks(&["scope"])
        .gives(200, "Preview");
    table.api(GET, "/crms/examples", list_examples).is("listExamples", "The examples").gives(200, "Examples");
    let path = "/crms/examples/{example}";
    table.api(GET, path, read_example).is("example", "An example, as a revision to add").gives(200, "Revision");
    let path = "/crms/examples/{example}/preview";
    table.api(GET, path, of_example).is("previewExample", "Renders an example's sample").gives(200, "Preview");
    table
        .api(POST, "/crms/word/import", import_word)
        .is("importWord", "A Word file, as a revision to edit and add")
        .takes("WordFile")
        .gives(200, "Revision");
}

async fn of_draft(State(app): Shared, Allowed(caller): Allowed<may::WriteTemplates>, request: Request) -> Reply {
    let read = |body: &Bytes| {
        let DraftBody { revision, files, format, language } = json::parse(body)?;
        let draft = read_new_revision(String::new(), None, revision.get().as_bytes()).map(|new| new.revision);
        Ok((draft, files, View { format, language }))
    };
    let (read, _reservation) = receive(&app, &caller, request, app.request_max_bytes(), read).await?;
    let (draft, files) = match read {
        (Err(fault), files, _) => return answer(&app, &caller, Err(fault), files).await,
        (Ok(draft), None, view) => {
            let files = app.service.remember_files(&caller, &draft).await?;
            (Some((draft, view)), files)
        }
        (Ok(draft), Some(files), view) => {
            (app.service.recall_files(&caller, &files, draft).await.zip(Some(view)), Some(files))
        }
    };
    let Some((draft, view)) = draft else {
        return Ok(json::answer(StatusCode::OK, &PreviewJson { files_needed: true, ..PreviewJson::default() }));
    };
    let previewed = app.service.preview(&Caller::clone(&caller).permit()?, draft, view).await?;
    answer(&app, &caller, previewed, files).await
}

async fn of_revision(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments((template, number)): Segments<(String, i64)>,
    query: Scoped,
) -> Reply {
    let revision = app.service.read_revision(&caller, &template, query.alone()?, number, Ok).await?;
    answer(&app, &caller, app.service.preview(&caller, revision, View::default()).await?, None).await
}

async fn of_example(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments(name): Segments<String>,
) -> Reply {
    answer(&app, &caller, app.service.preview(&caller, example(&app, &name)?, View::default()).await?, None).await
}

async fn list_examples(State(app): Shared, _: Allowed<may::ReadTemplates>) -> Reply {
    let all = Page { items: app.options.examples.keys().collect(), next: None };
    Ok(json::list(&all, |name| json!({"name": name})))
}

async fn read_example(
    State(app): Shared,
    Allowed(caller): Allowed<may::WriteTemplates>,
    Segments(name): Segments<String>,
) -> Reply {
    editable(&app, &caller, example(&app, &name)?).await
}

async fn import_word(State(app): Shared, Allowed(caller): Allowed<may::WriteTemplates>, request: Request) -> Reply {
    let read = |body: &Bytes| file_content(json::parse::<WordBody>(body)?.docx, "docx");
    let (docx, _reservation) = receive(&app, &caller, request, app.request_max_bytes(), read).await?;
    editable(&app, &caller, Revision::from_docx(docx)).await
}

fn example(app: &App, name: &str) -> Result<Revision> {
    let files = app.options.examples.get(name).ok_or_else(|| {
        Problem::new(ProblemKind::NotFound, format!("there is no example {}", abridged(name)))
            .with_hint("GET /crms/examples lists them")
    })?;
    read_folder(files.clone())
}

async fn editable(app: &App, caller: &Permit<may::WriteTemplates>, revision: Revision) -> Reply {
    let revision = app.service.import_word(caller, revision).await?;
    let size = revision.source.len() + revision.assets.values().map(|content| content.len()).sum::<usize>();
    large(app, caller, size, move || Ok(json::encode(&RevisionJson::new(&revision, files_json)?, size))).await
}

async fn answer(app: &App, caller: &Caller, previewed: Previewed, files: Option<String>) -> Reply {
    let size = previewed.iter().flat_map(|(_, preview)| &preview.document).map(|bytes| bytes.len()).sum();
    let encode = move || {
        let mut answer = PreviewJson { files: files.as_deref(), ..PreviewJson::default() };
        let document = previewed.as_ref().and_then(|(format, preview)| {
            (answer.variables, answer.warnings) =
                (&preview.variables, preview.warnings.iter().map(WarningJson::of).collect());
            let data = Base64(preview.document.as_ref()?);
            Ok(DocumentJson { format: format.name(), data, grid: preview.grid.as_ref() })
        });
        match document {
            Ok(document) => answer.document = Some(document),
            Err(fault) => answer.problem = Some(ProblemJson::unrecorded(fault)),
        }
        Ok(json::encode(&answer, size))
    };
    large(app, caller, size, encode).await
}

/// An answer that holds about `size` bytes in Base64.
async fn large(
    app: &App,
    caller: &Caller,
    size: usize,
    encode: impl FnOnce() -> Result<Bytes> + Send + 'static,
) -> Reply {
    let reservation = app.answers.try_reserve(&caller.tenant, size / 3 * 4)?;
    let answer = app.service.crunch(caller, size, encode).await?;
    Ok(json::encoded(reservation.attach(answer)))
}
