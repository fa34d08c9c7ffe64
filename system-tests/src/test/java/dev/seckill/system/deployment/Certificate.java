package dev.seckill.system.deployment;

import dev.seckill.system.support.Shell;
import java.nio.file.Path;

/** A certificate for loopback that is its own authority, in the forms that the servers and the services need. */
record Certificate(Path folder) {
    static Certificate in(Path folder) {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Shell.in(folder, "bash", "-ec", """
                openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1 \\
                  -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem
                cat privkey.pem fullchain.pem >both.pem
                "$0" -importcert -noprompt -file fullchain.pem -keystore ca.p12 -storepass changeit
                """, keytool).output();
        return new Certificate(folder);
    }

    String chain() {
        return folder.resolve("fullchain.pem").toString();
    }

    String key() {
        return folder.resolve("privkey.pem").toString();
    }

    String keyAndChain() {
        return folder.resolve("both.pem").toString();
    }
}
