# One image for all Airflow services. On x86-64, torch includes the CUDA libraries, so the GPU worker uses it too.
# They are CUDA 13, which needs a Turing card or later.
FROM python:3.11.15-slim-bookworm

# Git stores the releases, and pushes them over SSH. The compilers are for packages that have no wheel.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends build-essential curl git openssh-client \
    && rm -r /var/lib/apt/lists/*

# The dependencies have their own layer, so that a code change does not download them again.
WORKDIR /usr/src/caribcheck
COPY pyproject.toml constraints.txt ./
RUN python -c "import tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project']; extras = project['optional-dependencies']; print(*project['dependencies'], *extras['cluster'], *extras['research'], sep='\n')" > /tmp/requirements.txt \
    && pip install --no-cache-dir --constraint constraints.txt pip \
    && pip install --no-cache-dir --constraint constraints.txt --requirement /tmp/requirements.txt
COPY . .
# A checkout made under a strict umask would otherwise be unreadable to the user below.
RUN chmod -R a+rX . && pip install --no-cache-dir --no-deps .

# A new volume inherits the owner of its mount point, so each mount point is created here.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /home/caribcheck caribcheck \
    && install -d -o caribcheck -g caribcheck /home/caribcheck /workspace /opt/airflow /opt/airflow/logs
USER 10001:10001
WORKDIR /workspace

# Models, data sets and DVC's hashes are cached under HOME.
ENV HOME=/home/caribcheck \
    DVC_SITE_CACHE_DIR=/home/caribcheck/.cache/dvc \
    CARIBCHECK_WORKSPACE=/workspace \
    AIRFLOW_HOME=/opt/airflow \
    AIRFLOW__CORE__DAGS_FOLDER=/usr/src/caribcheck/dags \
    PYTHONUNBUFFERED=1
CMD ["caribcheck", "--help"]
