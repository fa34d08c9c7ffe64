# All three services use this image, and the command selects the jar. Build it from a checkout or an unpacked release.
FROM maven:3.9.11-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked ./seckill package --into /release

FROM eclipse-temurin:25.0.1_8-jre-noble
WORKDIR /opt/seckill
COPY --from=build /release/jars jars
COPY --from=build /release/deploy/jvm.options /release/deploy/dns.properties /release/deploy/ready deploy/
USER 10001:10001
ENTRYPOINT ["java", "@deploy/jvm.options", "-XX:MaxRAMPercentage=50", "-jar"]
