"""The word games' rules, stated again without any search's code: they replay trees and check certificates."""
