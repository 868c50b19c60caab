// Reads the dealer's requests. They are JSON without spaces, in a known shape, so nothing is checked.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace pokerbot {

class Reader {
  public:
    // Waits for the next request. The process ends with the input.
    void next_line() {
        line.clear();
        char chunk[4096];
        while (line.empty() || line.back() != '\n') {
            if (!std::fgets(chunk, sizeof chunk, stdin)) std::_Exit(0);
            line += chunk;
        }
        at = line.c_str();
    }

    // Steps over `text` if the next value starts with it.
    bool skip(const char *text) {
        if (*at == ',' || *at == ':') ++at;
        const std::size_t length = std::strlen(text);
        const bool found = std::strncmp(at, text, length) == 0;
        if (found) at += length;
        return found;
    }

    template <class Number>
    void read(Number &number) {
        const bool negative = skip("-");
        for (number = 0; *at >= '0' && *at <= '9'; ++at) number = number * 10 + (*at - '0');
        if (negative) number = -number;
    }

    void read(std::string &text) {
        text.clear();
        if (skip("null")) return;
        for (++at; *at != '"'; ++at) text += *at == '\\' ? *++at : *at;
        ++at;
    }

    void read(Pot &pot) {
        skip("[");
        read_all(pot.value, pot.players);
        skip("]");
    }

    template <class Item>
    void read(std::vector<Item> &items) {
        items.clear();
        for (skip("["); !skip("]");) read(items.emplace_back());
    }

    template <class... Values>
    void read_all(Values &...values) {
        (read(values), ...);
    }

  private:
    std::string line;
    const char *at = nullptr;
};

}  // namespace pokerbot
