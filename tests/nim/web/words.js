export const describe = () => ["Wafers"];
export const puzzleStars = () => null;
export const statistics = ({ wins }) => [{ figures: [["Wins", wins]] }];
