import java.util.HexFormat;
import java.util.Scanner;
import pairlane.Pairlane;
import pairlane.Pairlane.Curve;
import pairlane.Pairlane.Encoding;

/** The worker for compare.py in Java. Its arguments are a curve and two uncompressed points. */
final class Worker {
  public static void main(String[] arguments) {
    Curve curve = arguments[0].equals("bn254") ? Curve.BN254 : Curve.BLS12_381;
    byte[] p = HexFormat.of().parseHex(arguments[1]);
    byte[] q = HexFormat.of().parseHex(arguments[2]);
    for (Scanner input = new Scanner(System.in); input.hasNextInt(); ) {
      int calls = input.nextInt();
      long start = System.nanoTime();
      for (int i = 0; i < calls; i++) {
        Pairlane.pairing(curve, Encoding.UNCOMPRESSED, p, q);
      }
      System.out.println((System.nanoTime() - start) * 1e-9);
    }
  }
}
