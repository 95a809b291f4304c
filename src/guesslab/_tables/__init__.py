"""From trees and trials to tidy tables. Integers are aggregated and rows sorted, so bytes repeat."""
