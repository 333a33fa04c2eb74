//! The table of methods. A line here serves its method in every front end.

use prost::Message;
use serde::de::DeserializeOwned;

use super::call::Call;
use super::engine::Engine;
use super::input::Input;
use super::{calls, proto};
use crate::{Budget, Error, Result};

/// One method of the API.
#[derive(Debug)]
pub struct Method {
    /// The full name of its gRPC service.
    pub service: &'static str,
    /// Its name there, such as `Solve`.
    pub name: &'static str,
    /// Where it is served as JSON.
    pub route: Route,
    /// How many replies it has.
    pub replies: Replies,
    pub(crate) start: fn(&Engine, &Input, &Budget) -> Result<Call>,
}

/// An HTTP method and a path. A part of the path in braces sets the field of that name.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    /// It takes no body.
    Get(&'static str),
    /// The request is its body.
    Post(&'static str),
}

/// How a method's replies make one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replies {
    /// There is only one.
    One,
    /// The answer has their lists joined, and the last value of every other field.
    Parts,
    /// Each is better than the one before, and the last is the answer.
    Drafts,
}

/// The request of a method.
pub trait Request: Message + DeserializeOwned + Default {
    /// The method's name.
    const METHOD: &str;
    /// The type of its replies.
    type Response: Message + Default;
}

macro_rules! methods {
    ($($service:literal {
        $($name:ident($request:ident) -> $replies:ident<$response:ident>, $verb:ident $path:literal, $start:path;)*
    })*) => {
        /// Every method.
        pub static METHODS: &[Method] = &[$($(Method {
            service: $service,
            name: stringify!($name),
            route: Route::$verb($path),
            replies: Replies::$replies,
            start: |engine, input, budget| $start(engine, input.decode::<proto::$request>()?, budget).map(Call::new),
        },)*)*];

        $($(impl Request for proto::$request {
            const METHOD: &str = stringify!($name);
            type Response = proto::$response;
        })*)*
    };
}

methods! {
    "tilewalk.v1.SolverService" {
        Solve(SolveRequest) -> Parts<SolveResponse>,
            Post "/v1/solve", calls::solve::start;
        FindPaths(FindPathsRequest) -> Parts<FindPathsResponse>,
            Post "/v1/find-paths", calls::find_paths::start;
        CheckBoggleable(CheckBoggleableRequest) -> Parts<CheckBoggleableResponse>,
            Post "/v1/check-boggleable", calls::check_boggleable::start;
        ScoreBoards(ScoreBoardsRequest) -> Parts<ScoreBoardsResponse>,
            Post "/v1/score-boards", calls::score_boards::start;
        GenerateBoard(GenerateBoardRequest) -> Drafts<GenerateBoardResponse>,
            Post "/v1/generate-board", calls::generate_board::start;
        CheckWords(CheckWordsRequest) -> One<CheckWordsResponse>,
            Post "/v1/check-words", calls::check_words::start;
        FindSolutions(FindSolutionsRequest) -> Parts<FindSolutionsResponse>,
            Post "/v1/find-solutions", calls::find_solutions::start;
        CheckRound(CheckRoundRequest) -> One<CheckRoundResponse>,
            Post "/v1/check-round", calls::check_round::start;
        FindBestMoves(FindBestMovesRequest) -> One<FindBestMovesResponse>,
            Post "/v1/find-best-moves", calls::find_best_moves::start;
        SolveBoards(SolveBoardsRequest) -> Parts<SolveBoardsResponse>,
            Post "/v1/solve-boards", calls::solve_boards::start;
    }
    "tilewalk.v1.CatalogService" {
        ListBoards(ListBoardsRequest) -> One<ListBoardsResponse>,
            Get "/v1/boards", calls::listings::list_boards;
        GetBoard(GetBoardRequest) -> One<GetBoardResponse>,
            Get "/v1/boards/{name}", calls::get_board::start;
        ListDictionaries(ListDictionariesRequest) -> One<ListDictionariesResponse>,
            Get "/v1/dictionaries", calls::listings::list_dictionaries;
        ListKnownWords(ListKnownWordsRequest) -> Parts<ListKnownWordsResponse>,
            Post "/v1/list-known-words", calls::list_known_words::start;
    }
}

impl Method {
    /// The method of a name such as `Solve`, or of a gRPC path such as `/tilewalk.v1.SolverService/Solve`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let path = name.strip_prefix('/').and_then(|path| path.split_once('/'));
        METHODS
            .iter()
            .find(|method| path.map_or(method.name == name, |path| path == (method.service, method.name)))
    }
}

impl Engine {
    /// Reads and checks a request, in time and memory that follow its size. `method` is as
    /// [`Method::named`] takes it.
    ///
    /// # Errors
    /// If there is no such method, the request is at fault, or the budget runs out.
    pub fn start(&self, method: &str, input: &Input, budget: &Budget) -> Result<Call> {
        let unknown = || Error::not_found("method", method, METHODS.iter().map(|method| method.name));
        let method = Method::named(method).ok_or_else(unknown)?;
        (method.start)(self, input, budget)
    }
}
