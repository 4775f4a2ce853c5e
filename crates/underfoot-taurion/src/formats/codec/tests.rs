use underfoot_core::sim::Random;
use underfoot_fuzz as fuzz;

use super::*;

fn pack(text: &[u8]) -> String {
    STANDARD.encode(deflate::compress(text).unwrap())
}

#[test]
fn any_waypoints_come_back() {
    let mut random = Random::new(1);
    for count in [0, 1, 2, 50, 5000] {
        let waypoints: Vec<_> =
            (0..count).map(|_| Hex::new(random.bits() as i16, random.bits() as i16)).collect();
        assert_eq!(decode_waypoints(&encode_waypoints(&waypoints).unwrap()), Ok(waypoints));
    }
}

#[test]
fn the_leniencies_of_the_reference_are_kept_and_no_others() {
    let read = |text: &str| text::parse(text.as_bytes()).ok();
    for text in [
        "\u{feff} [ {\"y\":-,\"\\u0078\":007,} , ] \0 anything",
        r#"[{/**/"x":7/**/,/**/"y":0/**/}/**/]"#,
        "[{\"x\":7//\n 1.5e+3 \"y\":0}]",
        r#"[{"x":7/**/"\"""y":0}]"#,
    ] {
        assert_eq!(read(text), Some(vec![Hex::new(7, 0)]), "{text}");
    }
    for text in [
        "[,]",
        "[/**/]",
        "[]x",
        r#"[{"x":1}]"#,
        r#"[{"x":1,"x":1,"y":1}]"#,
        r#"[{"x":1.0,"y":1}]"#,
        r#"[{"x":+1,"y":1}]"#,
        r#"[{"x":- 1,"y":1}]"#,
        r#"[{"x":32768,"y":1}]"#,
        r#"[{"x":1/**/"y":1}]"#,
        &"[".repeat(1 << 20),
    ] {
        assert_eq!(read(text), None, "{text:.40}");
    }
}

#[test]
fn text_may_be_exactly_one_mebibyte() {
    let padded = |length: usize| pack(format!("[{}]", " ".repeat(length - 2)).as_bytes());
    assert_eq!(decode_waypoints(&padded(MAX_TEXT)), Ok(Vec::new()));
    assert_eq!(decode_waypoints(&padded(MAX_TEXT + 1)), Err(CodecError::TooLong));
    assert_eq!(encode_waypoints(&vec![Hex::new(0, 0); 80_000]), Err(CodecError::TooLong));
}

#[test]
fn padding_drops_up_to_three_bytes() {
    assert_eq!(decode_base64("QUJDR==="), Ok(b"ABC".to_vec()));
    assert_eq!(decode_base64("QUJD===="), Err(CodecError::Base64));
    assert_eq!(decode_base64("QQ==QUJD"), Err(CodecError::Base64));
}

#[test]
fn fuzz_waypoint_text_against_json() {
    let samples =
        [r#"[{"x":12,"y":-340}, {"y":5,"x":32767}]"#, r#"[{/* a */"\u0078": 01, "y": -},]"#];
    fuzz::bytes(&samples, 20_000, |text| {
        let Ok(ours) = text::parse(text) else { return false };
        if let Ok(json) = serde_json::from_slice::<Vec<serde_json::Value>>(text) {
            let number = |value: &serde_json::Value| value.as_f64().unwrap() as i16;
            let tiles = json.iter().map(|tile| Hex::new(number(&tile["x"]), number(&tile["y"])));
            assert_eq!(ours, tiles.collect::<Vec<_>>());
        }
        true
    });
}

#[test]
fn fuzz_waypoint_strings() {
    let stream = deflate::compress(br#"[{"x":12,"y":-340},{"x":12,"y":5}]"#).unwrap();
    let samples = [STANDARD.encode(&stream).into_bytes(), stream];
    fuzz::bytes(&samples, 2000, |bytes| {
        let text = str::from_utf8(bytes).map_or_else(|_| STANDARD.encode(bytes), str::to_owned);
        let Ok(tiles) = decode_waypoints(&text) else { return false };
        assert_eq!(decode_waypoints(&encode_waypoints(&tiles).unwrap()), Ok(tiles));
        true
    });
}
