//! What `route` and `goto` take and give in every world.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::world::Cause;

/// Defines `RouteParams`: `from`, `to`, `profile` and `timed`, and then a world's own. A call by
/// position relies on that order.
///
/// It is a macro because with `serde(flatten)` an error would no longer name its field.
#[doc(hidden)]
#[macro_export]
macro_rules! route_params {
    (
        $(#[$about_from:meta])* from: $from:ty,
        $(#[$about_to:meta])* to: $to:ty,
        $(#[$about_profile:meta])* profile,
        $(#[$about_timed:meta])* timed,
        $($own:tt)*
    ) => {
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct RouteParams {
            $(#[$about_from])*
            from: $from,
            $(#[$about_to])*
            to: $to,
            $(#[$about_profile])*
            profile: Option<String>,
            $(#[$about_timed])*
            #[serde(default)]
            timed: bool,
            $($own)*
        }
    };
}

/// Defines `GotoParams`: `id`, `to` and `timed`, and then a world's own.
#[doc(hidden)]
#[macro_export]
macro_rules! goto_params {
    (
        $(#[$about_id:meta])* id: $id:ty,
        $(#[$about_to:meta])* to: $to:ty,
        $(#[$about_timed:meta])* timed,
        $($own:tt)*
    ) => {
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct GotoParams {
            $(#[$about_id])*
            id: $id,
            $(#[$about_to])*
            to: $to,
            $(#[$about_timed])*
            #[serde(default)]
            timed: bool,
            $($own)*
        }
    };
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The route reaches the goal at the least cost.
    Found,
    /// A limit ended the search; the route can be walked.
    Partial,
    /// No route exists.
    Unreachable,
}

/// A route, or why there is none.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "RouteAnswer")]
pub struct RouteAnswer<Cost, Place, Details, Reason = &'static str, Limit = &'static str> {
    /// How the search ended.
    pub status: Status,
    /// The route's cost, in the world's unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    /// How long an undisturbed agent takes, if `timed` was asked for and the route is found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticks: Option<u64>,
    /// What stopped a partial route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// Why there is no route, in the world's own word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// Why there is no route, in a word that every world uses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// Why there is no route, for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The fields that only this world has.
    #[serde(flatten)]
    pub details: Details,
    /// The route's places, from its start to its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<Place>>,
}

/// The details of a world that adds no fields, or of a reader that needs none.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct NoDetails {}

impl<Cost, Place, Details, Reason, Limit> RouteAnswer<Cost, Place, Details, Reason, Limit> {
    /// A route with no `ticks`. It is partial if a `limit` stopped it.
    pub fn route(cost: Cost, path: Vec<Place>, limit: Option<Limit>, details: Details) -> Self {
        Self {
            status: if limit.is_some() { Status::Partial } else { Status::Found },
            cost: Some(cost),
            ticks: None,
            limit,
            reason: None,
            cause: None,
            message: None,
            details,
            path: Some(path),
        }
    }

    /// No route.
    pub fn unreachable(reason: Reason, cause: Cause, message: String, details: Details) -> Self {
        Self {
            status: Status::Unreachable,
            cost: None,
            ticks: None,
            limit: None,
            reason: Some(reason),
            cause: Some(cause),
            message: Some(message),
            details,
            path: None,
        }
    }
}
