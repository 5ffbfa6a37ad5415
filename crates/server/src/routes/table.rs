//! The one way to add a route. It reads the permission from the handler's type, and writes the OpenAPI description.

use std::sync::Arc;

use axum::Router;
use axum::handler::Handler;
use axum::routing::{MethodFilter, on};
use serde_json::{Value, json};

use super::Shared;
use super::schemas::{self, reference};
use crate::access::Access;
use crate::app::App;

/// The arguments of a handler, as axum lists them: the state, who may call, and up to three more.
pub(crate) trait Declared {
    const PERMISSION: Option<&'static str>;
}

macro_rules! declared {
    ($($more:ident),*) => {
        impl<Marker, A: Access, $($more),*> Declared for (Marker, Shared, A, $($more),*) {
            const PERMISSION: Option<&'static str> = A::PERMISSION;
        }
    };
}

declared!();
declared!(T1);
declared!(T1, T2);
declared!(T1, T2, T3);

/// A method, and its name in OpenAPI.
pub(crate) type Verb = (MethodFilter, &'static str);

pub(crate) const GET: Verb = (MethodFilter::GET, "get");
pub(crate) const POST: Verb = (MethodFilter::POST, "post");
pub(crate) const PUT: Verb = (MethodFilter::PUT, "put");
pub(crate) const PATCH: Verb = (MethodFilter::PATCH, "patch");
pub(crate) const DELETE: Verb = (MethodFilter::DELETE, "delete");

/// The routes so far.
#[derive(Default)]
pub(crate) struct Table {
    pub router: Router<Arc<App>>,
    paths: Value,
}

/// The description of a route.
pub(crate) struct Operation<'a>(&'a mut Value);

impl Table {
    /// Adds a route for browsers, which the description leaves out.
    pub fn page<H: Handler<T, Arc<App>>, T: Declared + 'static>(&mut self, (method, _): Verb, path: &str, handler: H) {
        self.router = std::mem::take(&mut self.router).route(path, on(method, handler));
    }

    /// Adds a route of the API.
    pub fn api<H: Handler<T, Arc<App>>, T: Declared + 'static>(
        &mut self,
        verb: Verb,
        path: &str,
        handler: H,
    ) -> Operation<'_> {
        self.page(verb, path, handler);
        self.describe(verb.1, path, T::PERMISSION)
    }

    fn describe(&mut self, method: &str, path: &str, permission: Option<&str>) -> Operation<'_> {
        let variables = path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
        let parameter =
            |name| json!({"name": name, "in": "path", "required": true, "schema": schemas::parameter(name)});
        let operation = &mut self.paths[path][method];
        *operation = json!({
            "parameters": variables.map(parameter).collect::<Value>(),
            "security": permission.map_or(json!([]), |name| json!([{"apiKey": [name]}, {"session": [name]}])),
            "responses": {"default": {
                "description": "A refusal or failure",
                "content": {"application/problem+json": {"schema": reference("Problem")}},
            }},
        });
        Operation(operation)
    }

    /// The OpenAPI 3.1 document.
    pub fn description(self, session_cookie: &str) -> Value {
        json!({
            "openapi": "3.1.0",
            "info": {"title": "CRMS", "version": env!("CARGO_PKG_VERSION")},
            "paths": self.paths,
            "components": {
                "schemas": schemas::all(),
                "securitySchemes": {
                    "apiKey": {"type": "http", "scheme": "bearer"},
                    "session": {"type": "apiKey", "in": "cookie", "name": session_cookie},
                },
            },
        })
    }
}

impl Operation<'_> {
    /// Client generators name their functions after `id`.
    pub fn is(self, id: &str, summary: &str) -> Self {
        (self.0["operationId"], self.0["summary"]) = (id.into(), summary.into());
        self
    }

    pub fn takes(self, schema: &str) -> Self {
        self.takes_content("application/json", json!({"schema": reference(schema)}))
    }

    pub fn takes_file(self, media_type: &str) -> Self {
        self.takes_content(media_type, json!({}))
    }

    fn takes_content(self, media_type: &str, content: Value) -> Self {
        let body = &mut self.0["requestBody"];
        (body["required"], body["content"][media_type]) = (true.into(), content);
        self
    }

    pub fn gives(self, status: u16, schema: &str) -> Self {
        self.gives_content(status, "application/json", reference(schema))
    }

    pub fn gives_nothing(self) {
        self.0["responses"]["204"] = json!({"description": "Done"});
    }

    pub fn gives_content(self, status: u16, media_type: &str, schema: Value) -> Self {
        let response = &mut self.0["responses"][status.to_string()];
        (response["description"], response["content"][media_type]["schema"]) = ("Done".into(), schema);
        self
    }

    /// Names the parameters of its query.
    pub fn asks(self, names: &[&str]) -> Self {
        if let Some(parameters) = self.0["parameters"].as_array_mut() {
            let parameter = |name: &&str| json!({"name": name, "in": "query", "schema": schemas::parameter(name)});
            parameters.extend(names.iter().map(parameter));
        }
        self
    }

    pub fn lists(self, schema: &str, filters: &[&str]) -> Self {
        self.asks(&["limit", "cursor"]).asks(filters).gives_content(
            200,
            "application/json",
            schemas::object(&format!("items!:[{schema}] next!:string?")),
        )
    }
}
