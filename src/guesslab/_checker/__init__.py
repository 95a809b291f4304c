"""Plain statements of the word games' rules, which replay trees and share no code with the solvers."""
