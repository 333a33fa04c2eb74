//! The calls as tools for a model, with results of a size that one can read.

mod messages;
mod tools;

use std::borrow::Cow;
use std::sync::Arc;

use axum::http::request::Parts;
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ProtocolVersion, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tools::{TOOLS, ToolCall};

use crate::api::{CallError, Code};
use crate::error::quote;
use crate::service::{Caller, Service};

#[derive(Clone)]
pub(crate) struct McpServer(pub Arc<Service>);

impl ServerHandler for McpServer {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("tilewalk", env!("CARGO_PKG_VERSION")))
            .with_instructions(
                "Finds, checks and scores words on letter boards. Type a board as rows split by spaces or slashes. \
                 q is the Qu tile where the dice have one, [th] is one tile, ? is a wildcard and . is blocked. \
                 Cells are numbered from 0, in the order that their letters are typed.",
            )
    }

    /// Of all the versions, only 2025-03-26 requires batches, and the transport takes none.
    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        let known = ProtocolVersion::KNOWN_VERSIONS.iter().cloned();
        known.filter(|version| *version != ProtocolVersion::V_2025_03_26).collect()
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let mut listing =
            ListToolsResult::with_all_items(TOOLS.iter().map(|tool| tool.description()).collect());
        if context.protocol_version().is_some_and(|version| version >= ProtocolVersion::V_2026_07_28) {
            (listing.ttl_ms, listing.cache_scope) = (Some(0), Some(CacheScope::Public));
        }
        Ok(listing)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let unknown =
            || ErrorData::invalid_params(format!("no tool is named {}", quote(&request.name)), None);
        let tool = TOOLS.iter().find(|tool| tool.name == request.name).ok_or_else(unknown)?;
        // Over HTTP, the server has left what the headers say.
        let caller = context.extensions.get::<Parts>().and_then(|head| head.extensions.get::<Caller>());
        let mut call = ToolCall::new(tool, &self.0, caller.cloned().unwrap_or_default());
        let result = context.ct.run_until_cancelled(call.run(request.arguments.unwrap_or_default())).await;
        Ok(CallToolResponse::Complete(match result.unwrap_or_else(|| Err(CallError::cancelled())) {
            Ok(result) => CallToolResult::structured(result.into()),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(advise(&error))]),
        }))
    }
}

/// A tool's error says what the model should change.
fn advise(error: &CallError) -> String {
    let advice = match error.code() {
        Code::InvalidArgument if error.field.as_deref() == Some("letters") => {
            ". Give the rows with spaces between, as in \"lnto epro stie nesi\", or name the board that they fill"
        }
        Code::NotFound => ". Call list_boards for every name",
        _ => "",
    };
    format!("{error}{advice}.")
}
