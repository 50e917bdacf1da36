[{needles: [no such line], matches: no such line, example: no such line, headline: a, cause: b, remedy: c}]
