package pairlane;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The functions of the crate in {@code jni/}, and how its library is found. */
final class Native {
  private static final String LIBRARY = "pairlane_jni";

  static {
    String name = System.mapLibraryName(LIBRARY);
    try (InputStream packed = Native.class.getResourceAsStream(System.getProperty("os.arch") + "/" + name)) {
      if (packed == null) {
        System.loadLibrary(LIBRARY);
      } else {
        // Only this user can write to the folder, so nobody can swap the library.
        Path folder = Files.createTempDirectory("pairlane");
        Path file = folder.resolve(name);
        folder.toFile().deleteOnExit();
        file.toFile().deleteOnExit();
        Files.copy(packed, file);
        System.load(file.toAbsolutePath().toString());
      }
    } catch (IOException cause) {
      throw new UncheckedIOException("cannot unpack " + name, cause);
    }
  }

  private Native() {}

  static native byte[] multiPairing(int curve, int encoding, byte[][] p, byte[][] q);

  static native byte[] evmCall(int address, byte[] input);

  static native byte[] keygen(byte[] material, byte[] info);

  static native byte[] publicKey(int suite, byte[] secret);

  static native byte[] sign(int suite, byte[] secret, byte[] message);

  static native boolean verify(int suite, byte[] key, byte[] message, byte[] signature);

  static native int[] batchFailures(int suite, byte[][] keys, byte[][] messages, byte[][] signatures);

  static native byte[] aggregate(int suite, byte[][] signatures);

  static native byte[] aggregateKeys(int suite, byte[][] keys);

  static native boolean verifyAggregate(int suite, byte[][] keys, byte[][] messages, byte[] signature);

  static native byte[] provePossession(int suite, byte[] secret);

  static native boolean verifyPossession(int suite, byte[] key, byte[] proof);
}
