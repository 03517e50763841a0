// The writes that the page starts with. The first load needs none of Venice's other samples.

export const MEMBER_WRITES = `{"key": "alice", "value": {"company": "Acme", "number": 1, "skills": [], "scores": {}}}
{"key": "carol", "value": {"company": "Hooli", "number": 2, "skills": [], "scores": {}}}
{"key": "alice", "operation": "update", "value": {"number": 10, "company": "LinkedIn"}}
{"key": "alice", "operation": "update", "value": {"skills": {"$addToList": ["go"]}}}
{"key": "carol", "operation": "delete"}
`;

/** These fit a store whose values are plain text, which the writes above do not. */
export const TEXT_WRITES = `{"key": "alice", "value": "Initech"}
{"key": "carol", "value": "Hooli"}
{"key": "carol", "operation": "delete"}`;
