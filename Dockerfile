FROM python:3.11-slim AS build
RUN python -m venv /opt/frostrank
COPY requirements/base.txt /source/requirements/
RUN /opt/frostrank/bin/pip install --no-cache-dir --requirement /source/requirements/base.txt
COPY . /source
RUN /opt/frostrank/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --uid 1917 --no-create-home frostrank && install --directory --owner frostrank --mode 700 /data
COPY --from=build /opt/frostrank /opt/frostrank
ENV PATH=/opt/frostrank/bin:$PATH FROSTRANK_HOME=/data PYTHONUNBUFFERED=1
USER frostrank
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["frostrank"]
CMD ["serve", "--host", "0.0.0.0", "--processes", "2"]
