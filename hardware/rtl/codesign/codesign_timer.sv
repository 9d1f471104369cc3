// Counts the cycles of a request, and those of them in which the core is busy.
module codesign_timer (
    input logic clk_i,
    input logic rst_ni,

    input logic start_i,  // Ignored while it runs.
    input logic stop_i,
    input logic busy_i,

    // The counts hold from a stop until the next start.
    output logic        running_o,
    output logic [31:0] cycles_o,
    output logic [31:0] busy_cycles_o
);
  always_ff @(posedge clk_i) begin
    running_o <= rst_ni && (start_i || running_o) && !stop_i;
    if (!rst_ni || (start_i && !running_o)) begin
      {cycles_o, busy_cycles_o} <= '0;
    end else if (running_o) begin
      cycles_o <= cycles_o + 1'b1;
      busy_cycles_o <= busy_cycles_o + 32'(busy_i);
    end
  end
endmodule
