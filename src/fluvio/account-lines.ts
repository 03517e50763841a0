// The records that the page starts with, from Fluvio's documentation. The first load needs no other sample.

export const ACCOUNT_LINES = `rafael:create account
rafael:validate account
samuel:create account
tabitha:create account
rafael:add item 1234 to cart
tabitha:validate account
samuel:validate account
rafael:add item 2345 to cart
tabitha:add item 9876 to cart
rafael:complete purchase
`;
