// Counts the winning cells of a grid with six or eight neighbours, by LEMON's maximum matching.
//
// Usage: winning FILE NEIGHBOURS, where FILE holds `ROWS COLUMNS` and then rows of `.` and `#`.

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using Graph = lemon::SmartGraph;
using Matching = lemon::MaxMatching<Graph>;

int main(int count, char** arguments) {
    std::ifstream input(count == 3 ? arguments[1] : "");
    int rows = 0, columns = 0;
    if (!(input >> rows >> columns)) {
        std::cerr << "usage: winning FILE NEIGHBOURS\n";
        return 2;
    }

    const bool has_eight = std::string(arguments[2]) == "8";
    Graph graph;
    graph.reserveNode(rows * columns);
    graph.reserveEdge(4 * rows * columns);
    // Each row's nodes, with a wall at both ends.
    std::vector<Graph::Node> above(columns + 2, lemon::INVALID), here = above;
    for (std::string row; input >> row; above.swap(here)) {
        for (int column = 1; column <= columns; ++column) {
            here[column] = row.at(column - 1) == '.' ? graph.addNode() : lemon::INVALID;
            if (here[column] == lemon::INVALID) continue;
            const Graph::Node up_left = has_eight ? above[column - 1] : lemon::INVALID;
            for (auto other : {up_left, above[column], above[column + 1], here[column - 1]}) {
                if (other != lemon::INVALID) graph.addEdge(here[column], other);
            }
        }
    }

    Matching matching(graph);
    matching.run();
    int winning = 0;
    for (Graph::NodeIt node(graph); node != lemon::INVALID; ++node) {
        winning += matching.status(node) == Matching::EVEN;
    }
    std::cout << winning << '\n';
}
