//! The textbook trie of a to z that both backtracking searches walk.

#[derive(Clone, Default)]
pub struct Node {
    pub children: [u32; 26],
    pub is_word: bool,
}

pub fn trie_of<'a>(words: impl Iterator<Item = &'a str>) -> Vec<Node> {
    let mut nodes = vec![Node::default()];
    for word in words {
        let end = word.bytes().map(|letter| usize::from(letter - b'a')).fold(0, |node, letter| {
            if nodes[node].children[letter] == 0 {
                nodes[node].children[letter] = nodes.len() as u32;
                nodes.push(Node::default());
            }
            nodes[node].children[letter] as usize
        });
        nodes[end].is_word = true;
    }
    nodes
}
