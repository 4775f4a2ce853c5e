macro_rules! tune {
    ($(#[$m:meta])* $v:vis const $n:ident: $t:ty = $d:expr;) => {
        $(#[$m])* $v static $n: std::sync::LazyLock<$t> = std::sync::LazyLock::new(|| std::env::var(stringify!($n)).map_or($d, |it| it.parse().unwrap()));
    };
}
