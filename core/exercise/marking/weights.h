#pragma once

// How hard each thing is to believe about a line. An account of a working adds them up, and the lightest account wins.
// Only their order and their sums matter; tests/package/marking holds the workings that they have to get right.
namespace scaling::marking::weight {

// A line that is taken as it stands. A step weighs nothing.
inline constexpr int kOnTheWay = 1;
inline constexpr int kUnknown = 3;
inline constexpr int kUnvouched = 4;     // more, if nothing right comes of it
inline constexpr int kPlainlyAmiss = 7;  // more, if it is a step with a slip's figure in it, or under our name

// The last line, where it has the part's dimension.
inline constexpr int kByAnAlternative = 2;
inline constexpr int kInAnotherUnit = 2;
inline constexpr int kRoughAnswer = 4;  // typed within the margin, but not to the digit
inline constexpr int kUnfinished = 11;
inline constexpr int kWrongAnswer = 13;

// A slip, by what shows it.
inline constexpr int kRateThatShows = 2;  // its rate is there to be seen, and a later line is a step under it
inline constexpr int kWrongFigure = 4;    // the number that the slip puts in is there to be seen
inline constexpr int kBareFigure = 5;     // so is a number that something should have been done to
inline constexpr int kWrongStep = 6;      // the line's value is a step's under the slip
inline constexpr int kWrongValue = 7;     // some value in the line is one of the sheet's under the slip
inline constexpr int kTwoSlips = 9;

// What makes a slip more or less likely.
inline constexpr int kNamedAsTheStep = -3;
inline constexpr int kNamedLikeTheStep = -2;
inline constexpr int kMadeBefore = -3;   // an earlier line has the same slip
inline constexpr int kAlsoOnTheWay = 2;  // the line is also a right value
inline constexpr int kUnconfirmed = 2;   // later lines use it, and mending it makes none of them right
inline constexpr int kLooseMatch = 4;    // only its value speaks for the slip, and that not closely
inline constexpr int kAlsoAStep = 4;
inline constexpr int kOnlyCombines = 4;  // the line has no number of its own to be wrong

}  // namespace scaling::marking::weight
