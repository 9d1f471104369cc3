// Runs codesign_system. The arguments are the memory images of its processors.
//
// Each line of standard input is a request, as hexadecimal words. The answer is a line with the cycles, the
// core's busy cycles and the words of the result, also in hexadecimal. After a failure it is
// "error: " and the reason, and the program ends.

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "Vtop.h"

namespace {

// Several times the longest pairing.
constexpr uint64_t kMostCycles = 400'000'000;

[[noreturn]] void Fail(const char *reason) {
  std::cout << "error: " << reason << std::endl;
  std::exit(EXIT_FAILURE);
}

// Inputs take effect at the next rising edge. Outputs are then those of the cycle after it.
void Tick(Vtop &top) {
  top.clk_i = 0;
  top.eval();
  top.clk_i = 1;
  top.eval();
}

void Load(Vtop &top, int processor, const char *path) {
  std::ifstream image(path, std::ios::binary);
  if (!image) Fail("cannot open an image");
  top.load_i = 1 << processor;
  for (top.load_address_i = 0; image.peek() != EOF; top.load_address_i++) {
    unsigned char bytes[4] = {};
    image.read(reinterpret_cast<char *>(bytes), sizeof bytes);
    top.load_word_i = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | uint32_t{bytes[3]} << 24;
    Tick(top);
  }
  top.load_i = 0;
}

std::vector<uint32_t> Run(Vtop &top, const std::vector<uint32_t> &request) {
  std::vector<uint32_t> result;
  size_t sent = 0;
  uint64_t first_word = 0, last_word = 0;
  top.result_ready_i = 1;
  for (uint64_t cycle = 0; sent < request.size() || top.running_o; cycle++) {
    if (top.fault_o) Fail("the hardware reports a fault");
    if (cycle == kMostCycles) Fail("the run does not end");
    top.request_valid_i = sent < request.size();
    if (top.request_valid_i) top.request_i = request[sent];
    // Neither of these outputs depends on an input of the same cycle.
    if (top.request_valid_i && top.request_ready_o && sent++ == 0) first_word = cycle;
    if (top.result_valid_o) {
      result.push_back(top.result_o);
      last_word = cycle;
    }
    Tick(top);
  }
  if (first_word + top.cycles_o < last_word) Fail("the design's counter has missed cycles");
  return result;
}

}  // namespace

int main(int argc, char **argv) {
  // What no reset clears starts as noise, as in a chip.
  Verilated::randReset(2);
  Verilated::randSeed(1);
  Vtop top;
  top.rst_ni = top.load_i = top.request_valid_i = 0;
  Tick(top);
  for (int i = 1; i < argc; i++) Load(top, i - 1, argv[i]);
  top.rst_ni = 1;

  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::vector<uint32_t> request;
    for (uint32_t word; words >> std::hex >> word;) request.push_back(word);
    const std::vector<uint32_t> result = Run(top, request);
    std::cout << std::hex << top.cycles_o << ' ' << top.busy_cycles_o;
    for (uint32_t word : result) std::cout << ' ' << word;
    std::cout << std::endl;
  }
  top.final();
}
