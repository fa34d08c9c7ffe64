package dev.seckill.gateway.web;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Reads files from the class path. */
final class ClasspathFiles {
    private ClasspathFiles() {}

    static byte[] read(String name) throws IOException {
        return new ClassPathResource(name).getContentAsByteArray();
    }

    /** Reads a file from a WebJar, whichever version of it is on the class path. */
    static byte[] ofWebJar(String group, String artifact, String file) throws IOException {
        var webjar = new Properties();
        webjar.load(new ByteArrayInputStream(read("META-INF/maven/" + group + "/" + artifact + "/pom.properties")));
        return read("META-INF/resources/webjars/" + artifact + "/" + webjar.getProperty("version") + "/" + file);
    }

    /** Reads every file below a folder, and returns the contents by relative path. */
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
