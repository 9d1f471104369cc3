pragma circom 2.0.0;

// The prover knows two factors of n, of 32 bits each, and neither is 1.
template Factors() {
    signal input factors[2];
    signal output n;
    signal bits[2][32];
    signal inverses[2];

    for (var i = 0; i < 2; i++) {
        var sum = 0;
        for (var j = 0; j < 32; j++) {
            bits[i][j] <-- (factors[i] >> j) & 1;
            bits[i][j] * (bits[i][j] - 1) === 0;
            sum += bits[i][j] * 2 ** j;
        }
        sum === factors[i];
        inverses[i] <-- 1 / (factors[i] - 1);
        inverses[i] * (factors[i] - 1) === 1;
    }
    n <== factors[0] * factors[1];
}

component main = Factors();
