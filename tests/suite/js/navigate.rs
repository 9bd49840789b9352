//! The API for tools.

use std::collections::HashSet;

use callex::js::{self, Event};
use pretty_assertions::assert_eq;

#[test]
fn walk_visits_each_node_once_in_source_order_under_its_parent() {
    for source in include_str!("productions.txt").lines() {
        let program = js::parse(source).unwrap();
        let (mut open, mut ids, mut previous_start) = (Vec::new(), HashSet::new(), 0);
        for event in program.walk() {
            match event {
                Event::Enter(node) => {
                    assert!(
                        ids.insert(node.get_id()) && node.span().start >= previous_start,
                        "{source} {node:?}"
                    );
                    assert_eq!(node.find_parent(), open.last().copied());
                    previous_start = node.span().start;
                    open.push(node);
                }
                Event::Leave(node) => assert_eq!(open.pop(), Some(node)),
                _ => unreachable!(),
            }
        }
    }
}

#[test]
fn skip_subtree_leaves_entered_node_next() {
    let program = js::parse("f(a); b").unwrap();
    let mut walk = program.walk();
    walk.next();
    walk.skip_subtree();
    assert_eq!(
        format!("{:?}", [walk.next(), walk.next()]),
        "[Some(Leave(ExpressionStatement at 0..5)), Some(Enter(ExpressionStatement at 6..7))]"
    );
}

#[test]
fn find_node_at_returns_innermost_node() {
    let program = js::parse("a: f(`${b}`) ").unwrap();
    let names = [0, 1, 4, 5, 8, 12]
        .map(|offset| program.find_node_at(offset).map_or("", |node| node.get_type_name()));
    assert_eq!(
        names,
        ["Identifier", "LabeledStatement", "CallExpression", "TemplateLiteral", "Identifier", ""]
    );
}

#[test]
fn iter_comments_returns_every_form() {
    let program = js::parse("#!a\r\n/[//]/; `//${/*b*/1}` <!-- c\n--> d").unwrap();
    assert_eq!(
        program.iter_comments().map(|comment| comment.text()).collect::<Vec<_>>(),
        ["#!a", "/*b*/", "<!-- c", "--> d"]
    );
}

#[test]
fn is_keyword_excludes_plain_names() {
    assert_eq!(
        js::tokenize("if let get +")
            .unwrap()
            .iter()
            .map(|token| token.kind().is_keyword())
            .collect::<Vec<_>>(),
        [true, true, false, false]
    );
}
