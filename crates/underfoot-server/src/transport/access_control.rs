//! Who may call over the network.

use std::net::SocketAddr;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::site::{Host, Origin};
use crate::config::AccessConfig;
use crate::error::ServerError;

pub(crate) struct AccessControl {
    /// Held as a digest, which is compared in constant time.
    token: Option<blake3::Hash>,
    origins: Vec<Origin>,
    /// `None` admits every name.
    hosts: Option<Vec<Host>>,
}

pub(super) type Denial = (StatusCode, String);

impl AccessControl {
    pub(crate) fn new(access: AccessConfig, address: SocketAddr) -> Result<Self, ServerError> {
        let AccessConfig { token, origins, hosts } = access;
        let is_loopback = address.ip().to_canonical().is_loopback();
        if token.is_none() && !is_loopback {
            return Err(ServerError::Setup(format!(
                "{address} is not a loopback address, so it needs a token: \
                 set UNDERFOOT_TOKEN, or pass --token-file"
            )));
        }
        if token.as_deref().is_some_and(|token| token.is_empty() || !token.chars().all(is_safe)) {
            let rule = "a token is one or more letters, digits and characters of -._~+/=";
            return Err(ServerError::Setup(rule.to_owned()));
        }
        let origins =
            parse_all("--allow-origin", &origins, Origin::parse, "https://tools.example")?;
        let hosts = parse_all("--allow-host", &hosts, Host::parse, "game.example")?;
        // Off loopback the server's names are unknown, and the token stops DNS rebinding.
        let hosts = (is_loopback || !hosts.is_empty()).then_some(hosts);
        Ok(Self { token: token.map(|token| blake3::hash(token.as_bytes())), origins, hosts })
    }

    /// Refuses cross-origin requests and DNS rebinding.
    pub(super) fn check_origin(&self, headers: &HeaderMap) -> Result<(), Denial> {
        let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let forbidden = |why| Err((StatusCode::FORBIDDEN, why));
        let host = text("host");
        if let Some(host) = host.filter(|host| !self.answers_to(host)) {
            return forbidden(format!("`{host:.80}` is not this server's name; see --allow-host"));
        }
        if let Some(origin) = text("origin") {
            if !self.admits(origin, host) {
                let advice = "see --allow-origin, or have the proxy pass on Host with its port";
                return forbidden(format!("`{origin:.80}` may not call; {advice}"));
            }
        } else if matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"))
            && text("sec-fetch-dest") != Some("document")
        {
            return forbidden("a page of another origin may not embed this".to_owned());
        }
        Ok(())
    }

    fn answers_to(&self, host: &str) -> bool {
        let Some(hosts) = &self.hosts else { return true };
        Host::parse(host)
            .is_ok_and(|host| host.is_fixed() || hosts.iter().any(|known| known.covers(&host)))
    }

    fn admits(&self, origin: &str, host: Option<&str>) -> bool {
        let Ok(origin) = Origin::parse(origin) else { return false };
        let host = host.and_then(|host| Host::parse(host).ok());
        self.origins.contains(&origin) || host.is_some_and(|host| origin.is_at(&host))
    }

    pub(super) fn check_token(&self, headers: &HeaderMap, uri: &Uri) -> Result<(), Denial> {
        let Some(token) = self.token else { return Ok(()) };
        // A browser may send the password of an earlier token beside the query.
        let mut offers = header_token(headers).into_iter().chain(query_token(uri));
        if offers.any(|offer| blake3::hash(&offer) == token) {
            return Ok(());
        }
        let why = "this server needs its token: send `Authorization: Bearer TOKEN`";
        Err((StatusCode::UNAUTHORIZED, why.to_owned()))
    }

    /// The cookie with which a page that was opened by `?token=` fetches the viewer's files. A
    /// browser sends a cookie to every port of a host, so it opens nothing else. Its name is the
    /// secret, so that two servers on one host do not replace each other's.
    pub(super) fn files_cookie(&self) -> Option<String> {
        let secret = blake3::keyed_hash(self.token?.as_bytes(), b"the viewer's files");
        Some(format!("underfoot-{:.32}=1", secret.to_hex().as_str()))
    }

    pub(super) fn has_files_cookie(&self, headers: &HeaderMap) -> bool {
        let wanted = self.files_cookie().map(|cookie| blake3::hash(cookie.as_bytes()));
        let lines = headers.get_all(header::COOKIE).into_iter();
        let mut cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
        cookies.any(|cookie| Some(blake3::hash(cookie.trim_ascii())) == wanted)
    }
}

fn is_safe(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-._~+/=".contains(character)
}

fn parse_all<T>(
    flag: &str,
    values: &[String],
    parse: fn(&str) -> Result<T, &'static str>,
    example: &str,
) -> Result<Vec<T>, ServerError> {
    let refuse = |value, why| {
        ServerError::Setup(format!("{flag} {value:?}: {why}. Write {example} or {example}:8443"))
    };
    values.iter().map(|value| parse(value).map_err(|why| refuse(value, why))).collect()
}

/// For a browser, which cannot set a WebSocket's headers.
pub(super) fn query_token(uri: &Uri) -> Option<Vec<u8>> {
    let axum::extract::Query(pairs) =
        axum::extract::Query::<Vec<(String, String)>>::try_from_uri(uri).ok()?;
    pairs.into_iter().find(|(name, _)| name == "token").map(|(_, token)| token.into())
}

/// A bearer token, or a password, which a browser asks its user for.
fn header_token(headers: &HeaderMap) -> Option<Vec<u8>> {
    let authorization = headers.get(header::AUTHORIZATION)?;
    let (scheme, credentials) = authorization.to_str().ok()?.split_once(' ')?;
    if scheme.eq_ignore_ascii_case("basic") {
        let pair = BASE64_STANDARD.decode(credentials.trim()).ok()?;
        return pair.splitn(2, |byte| *byte == b':').nth(1).map(Vec::from);
    }
    scheme.eq_ignore_ascii_case("bearer").then(|| credentials.trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn access_control(
        address: &str,
        token: Option<&str>,
        hosts: &[&str],
    ) -> Result<AccessControl, ServerError> {
        let access = AccessConfig {
            token: token.map(str::to_owned),
            origins: vec!["https://tools.example/".to_owned()],
            hosts: hosts.iter().map(ToString::to_string).collect(),
        };
        AccessControl::new(access, address.parse().unwrap())
    }

    fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
        pairs.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
    }

    #[test]
    fn only_loopback_goes_without_a_token() {
        for (address, is_open) in [("127.0.0.1:1", true), ("[::1]:1", true), ("0.0.0.0:1", false)] {
            assert_eq!(access_control(address, None, &[]).is_ok(), is_open, "{address}");
        }
        assert!(access_control("0.0.0.0:1", Some(""), &[]).is_err());
    }

    #[test]
    fn pages_of_other_origins_and_rebound_names_are_kept_out() {
        let access_control = access_control("127.0.0.1:1", None, &["game.example"]).unwrap();
        let admits =
            |pairs: &[(&'static str, &str)]| access_control.check_origin(&headers(pairs)).is_ok();
        for host in ["localhost:1", "127.0.0.1:1", "[::1]:1", "GAME.example"] {
            assert!(admits(&[("host", host), ("origin", &format!("http://{host}"))]), "{host}");
        }
        for host in ["other.example:1", "localhost.other.example", "127.0.0.1.other.example", ""] {
            assert!(!admits(&[("host", host)]), "{host}");
        }
        for origin in
            ["null", "http://localhost:2", "http://tools.example", "https://other.example"]
        {
            assert!(!admits(&[("host", "localhost:1"), ("origin", origin)]), "{origin}");
        }
        assert!(admits(&[("host", "localhost:1"), ("origin", "https://tools.example")]));
        assert!(!admits(&[("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "image")]));
        assert!(admits(&[("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "document")]));
    }

    #[test]
    fn the_token_is_taken_as_a_bearer_a_password_or_a_query() {
        let access_control = access_control("0.0.0.0:1", Some("secret"), &[]).unwrap();
        let admits = |pairs: &[_], uri: &str| {
            access_control.check_token(&headers(pairs), &uri.parse().unwrap()).is_ok()
        };
        assert!(admits(&[("authorization", "Bearer secret")], "/"));
        assert!(admits(&[("authorization", "Basic YW55OnNlY3JldA==")], "/"));
        assert!(admits(&[], "/?token=secret"));
        assert!(!admits(&[("authorization", "Bearer secre")], "/"));
        assert!(!admits(&[], "/?token="));
        assert!(!admits(&[], "/"));
    }
}
