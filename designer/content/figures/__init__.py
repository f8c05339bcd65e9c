"""The data that figures are made from: parts, colours, and the kinds that names suggest."""
