// The worker for compare.py in C.

#include <pairlane.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int main(int count, char **arguments) {
  pairlane_context *context;
  pairlane_g1 p;
  pairlane_g2 q;
  pairlane_buffer value = {(uint8_t[PAIRLANE_MAX_RESULT]){0}, PAIRLANE_MAX_RESULT, 0};
  pairlane_curve curve =
      count > 1 && strcmp(arguments[1], "bn254") == 0 ? PAIRLANE_BN254 : PAIRLANE_BLS12_381;
  if (pairlane_context_new(1, &context) || pairlane_g1_generator(context, curve, &p) ||
      pairlane_g2_generator(context, curve, &q))
    return 1;
  for (int calls; scanf("%d", &calls) == 1; fflush(stdout)) {
    double start = seconds();
    while (calls-- > 0) {
      if (pairlane_pairing(context, &p, &q, &value) != PAIRLANE_OK) return 1;
    }
    printf("%.9f\n", seconds() - start);
  }
  return 0;
}
