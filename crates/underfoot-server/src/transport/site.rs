//! Host names and origins, in the one form in which they are compared.

use std::net::{Ipv4Addr, Ipv6Addr};

/// What a `Host` header holds.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Host {
    /// In lower case. An IPv6 address is in its shortest form, in brackets.
    name: String,
    port: Option<u16>,
}

/// What an `Origin` header holds. It has no port if that is its scheme's default.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Origin {
    scheme: String,
    host: Host,
}

impl Host {
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        if text.contains('*') {
            return Err("wildcards are not taken, so give the flag once for each name");
        }
        if text.contains(['/', '?', '#', '@']) {
            return Err("nothing may come before the name, or after the port");
        }
        let (name, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
            Some((name, port)) => (name, Some(port.parse().map_err(|_| "that is not a port")?)),
            None => (text, None),
        };
        if let Some(address) = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let address: Ipv6Addr = address.parse().map_err(|_| "that is not an IPv6 address")?;
            return Ok(Self { name: format!("[{address}]"), port });
        }
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        let is_label = |label: &str| !label.is_empty() && label.bytes().all(is_plain);
        if !name.strip_suffix('.').unwrap_or(name).split('.').all(is_label) {
            return Err("a name is ASCII letters, digits and dashes, with dots between them");
        }
        Ok(Self { name: name.to_ascii_lowercase(), port })
    }

    /// Whether this is `localhost` or an IP address, which DNS rebinding cannot use.
    pub(super) fn is_fixed(&self) -> bool {
        self.name == "localhost"
            || self.name.starts_with('[')
            || self.name.parse::<Ipv4Addr>().is_ok()
    }

    /// Whether a request for `asked` is for this host. A host with no port matches every port.
    pub(super) fn covers(&self, asked: &Self) -> bool {
        let has_port = match (self.port, asked.port) {
            (None, _) | (Some(80 | 443), None) => true,
            (port, asked) => port == asked,
        };
        self.name == asked.name && has_port
    }
}

impl Origin {
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let mut host = Host::parse(rest.strip_suffix('/').unwrap_or(rest))?;
        let scheme = scheme.to_ascii_lowercase();
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte);
        if matches!(&*scheme, "" | "ws" | "wss" | "file") || !scheme.bytes().all(is_plain) {
            return Err("it starts with the page's scheme, which is usually https://");
        }
        host.port.take_if(|port| Some(*port) == default_port(&scheme));
        Ok(Self { scheme, host })
    }

    /// Whether this is the origin of a page that was fetched from `host`.
    pub(super) fn is_at(&self, host: &Host) -> bool {
        let port = host.port.filter(|port| Some(*port) != default_port(&self.scheme));
        (&self.host.name, self.host.port) == (&host.name, port)
    }
}

fn default_port(scheme: &str) -> Option<u16> {
    match scheme {
        "http" => Some(80),
        "https" => Some(443),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_equals_what_a_browser_sends_for_it() {
        for (given, sent, matches) in [
            ("HTTPS://Tools.Example/", "https://tools.example", true),
            ("https://tools.example:443", "https://tools.example", true),
            ("http://tools.example:080", "http://tools.example", true),
            ("http://[0:0::1]:5173", "http://[::1]:5173", true),
            ("tauri://localhost", "tauri://localhost", true),
            ("https://tools.example:80", "https://tools.example", false),
            ("https://tools.example", "https://tools.example:8443", false),
        ] {
            let [given, sent] = [given, sent].map(|text| Origin::parse(text).unwrap());
            assert_eq!(given == sent, matches, "{given:?}");
        }
    }

    #[test]
    fn a_host_with_a_port_covers_that_port_alone() {
        for (given, sent, matches) in [
            ("Game.Example", "game.example:8443", true),
            ("game.example:8443", "GAME.example:8443", true),
            ("game.example:443", "game.example", true),
            ("game.example:8443", "game.example", false),
            ("game.example:8443", "game.example:8444", false),
        ] {
            let [given, sent] = [given, sent].map(|text| Host::parse(text).unwrap());
            assert_eq!(given.covers(&sent), matches, "{given:?}");
        }
    }

    #[test]
    fn what_could_never_match_is_refused() {
        let hosts = "* *.a.example .a.example a.example:* a.example: a.example:65536 a.example/app \
                     a.example?x a.example#x me@a.example a.example,b.example bücher.example ::1";
        for host in hosts.split(' ').chain([""]) {
            assert!(Host::parse(host).is_err(), "{host}");
            assert!(Origin::parse(&format!("https://{host}")).is_err(), "{host}");
        }
        for origin in ["*", "null", "a.example", "*://a.example", "wss://a.example"] {
            assert!(Origin::parse(origin).is_err(), "{origin}");
        }
        assert!(Host::parse("https://a.example").is_err());
    }
}
