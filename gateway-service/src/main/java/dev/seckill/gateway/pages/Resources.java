package dev.seckill.gateway.pages;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Files on the class path. */
final class Resources {
    private Resources() {}

    static byte[] read(String name) throws IOException {
        return new ClassPathResource(name).getContentAsByteArray();
    }

    /** A file of a WebJar, in whichever version the build has taken. */
    static byte[] ofWebJar(String group, String artifact, String file) throws IOException {
        var webjar = new Properties();
        webjar.load(new ByteArrayInputStream(read("META-INF/maven/" + group + "/" + artifact + "/pom.properties")));
        return read("META-INF/resources/webjars/" + artifact + "/" + webjar.getProperty("version") + "/" + file);
    }

    /** Every file below a folder, by its path from there. */
    static Map<String, byte[]> below(String folder) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        for (Resource file :
                new PathMatchingResourcePatternResolver().getResources("classpath:" + folder + "/**/*.*")) {
            String url = file.getURL().toString();
            files.put(
                    url.substring(url.lastIndexOf("/" + folder + "/") + folder.length() + 2),
                    file.getContentAsByteArray());
        }
        return files;
    }
}
