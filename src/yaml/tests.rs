use super::*;

/// The tree in flow style, with `-` for an empty value.
fn flow(text: &str) -> String {
    fn show(reader: &mut Reader, node: &Node) -> String {
        match &node.value {
            Value::Text(text) => text.to_string(),
            Value::Empty => "-".to_owned(),
            Value::List(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(|item| show(reader, item))).join(" "))
            }
            Value::Map(_) => {
                let entries = reader.entries(node).into_iter();
                let entries = entries.map(|(key, _, value)| format!("{key}:{}", show(reader, value)));
                format!("{{{}}}", Vec::from_iter(entries).join(" "))
            }
        }
    }
    read(text, |reader, root| Some(show(reader, root)))
        .into_result()
        .unwrap_or_else(|error| error.to_string())
}

#[test]
fn scalars_are_as_written() {
    assert_eq!(
        flow("[1e3, 0x10, +1, 1.50, 010, no, True, Null, .inf, !mine 2.0, 'null', null, ~, \"a\\tb\"]"),
        "[1e3 0x10 +1 1.50 010 no True Null .inf 2.0 null - - a\tb]"
    );
    assert_eq!(flow("\u{feff}---\n1.0: !mine [1]\nb:\n---\n"), "{1.0:[1] b:-}");
    assert_eq!(flow(&format!("'{}'", "[".repeat(100))), "[".repeat(100));
    assert_eq!(["", "# nothing\n"].map(flow), ["-"; 2]);
}

#[test]
fn a_maps_own_keys_win_over_merged_ones_and_earlier_maps_over_later() {
    assert_eq!(
        flow("- &x {a: 1, b: 1}\n- &y {<<: *x, b: 2, c: 2}\n- {<<: [*x, *y], a: 3}"),
        "[{a:1 b:1} {b:2 c:2 a:1} {a:3 b:1 c:2}]"
    );
    assert!(flow("<<: text").starts_with("line 1, column 5: expected a map"));
}

#[test]
fn every_kind_of_node_is_placed() {
    fn reject_all(reader: &mut Reader, node: &Node) {
        reader.reject(node.at, "", "");
        if let Value::List(nodes) | Value::Map(nodes) = &node.value {
            nodes.iter().for_each(|node| reject_all(reader, node));
        }
    }
    let text = "# first\né: [[], {}, &n 1, !t 'q']\r\nb:\n  - *n\n  - |\n    text\n";
    let report = read(text, |reader, root| {
        reject_all(reader, root);
        None::<()>
    });
    assert_eq!(
        Vec::from_iter(report.faults.iter().map(|fault| (fault.line, fault.column))),
        [(2, 1), (2, 1), (2, 4), (2, 5), (2, 9), (2, 13), (2, 13), (2, 19), (3, 1), (4, 3), (5, 5)]
    );
}

#[test]
fn text_that_cannot_be_read_is_placed() {
    let cases = [
        (
            "a: 1\n  b: 2",
            "line 2, column 4: this is not YAML: mapping values are not allowed in this context (",
        ),
        ("a: 1\nb: \u{1b}", "line 2, column 4: this is not YAML: it has a control character"),
        ("a:\u{a0}1\nb: 2", "line 1, column 2: this is not YAML: a no-break space"),
        ("a: 1\nb:\u{a0}2\nc: 3", "line 2, column 2: this is not YAML: a no-break space"),
        ("a: *nowhere", "line 1, column 4: this is not YAML: unknown anchor"),
        ("a: 1\n---\nb: 2", "line 3, column 1: a second YAML document"),
        ("a: &a [*a]", "line 1, column 4: this is nested past the limit"),
        ("a: 1\nb: 2\na: 3", "line 3, column 1: duplicate key \"a\" (it is also on line 1; keep one)"),
    ];
    for (text, start) in cases {
        assert!(flow(text).starts_with(start), "{}", flow(text));
    }
}

#[test]
fn a_long_list_reads_the_same_in_pieces() {
    for indentation in ["", "  "] {
        let item = |number| {
            format!("{indentation}- id: {number}.0\r\n# note\n{indentation}  to:\n{indentation}  - a\n")
        };
        let list = format!("short:\n- 1\nlong: # many\n{}", String::from_iter((0..200).map(item)));
        for end in ["", "b: 2\nc:\n- 3", "short: 2", "b: [", "- : :\n\t", "---\nb: 2", "---\n", " b: 2", "b"]
        {
            let text = format!("{list}{end}");
            // The marks of an anchor and an alias keep a text whole.
            let whole = text.replacen("many", "&  *", 1);
            assert!(pieces::split(&text).len() > 5 && pieces::split(&whole).len() == 1);
            let [cut, whole] = [text, whole].map(|text| flow(&text));
            let place = |said: &str| said.split(": this is not YAML").next().map(str::to_owned);
            // Out of their context, some mistakes are other mistakes.
            let both_fail = cut.starts_with("line 80") && whole.starts_with("line 80");
            assert!(
                place(&cut) == place(&whole) || (both_fail && matches!(end, " b: 2" | "b" | "- : :\n\t")),
                "{end}: {cut} and {whole}"
            );
        }
    }
}
