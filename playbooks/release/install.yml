# The first half of a scheduler's image/release.yml, which sets these variables:
#   programs        what the release must have, its main daemon first
#   helpers         further programs, whose libraries are installed if the base has them
#   package_sets    the packages to take from a repository: the first of these sets that is on offer
#   own_packages    a regular expression for the names of all of its packages
#   config_folder   where its packages put config
#   library_folder  the folder under lib/ that has its own libraries
- name: Note what layers and upgrades need to know, and look for the scheduler in the base
  ansible.builtin.raw: |
    printf '%s=%q\n' DAEMON {{ programs[0] }} OWN_PACKAGES {{ own_packages | quote }} CONFIG_FOLDER {{ config_folder }} > /etc/batchlab/facts.sh
    fact path "$(command -v {{ programs[0] }})"
  register: bases_own

# apt replaces a package even with one of the same version. dnf does not, and neither replaces a build in /usr/local.
- name: Refuse a base whose own build would stay
  ansible.builtin.assert:
    that: path == "" or (method == "packages" and base.packages == "deb" and path is match("/usr/s?bin/"))
    fail_msg: the base has {{ path }} already, which could be tested in its place; choose another with --base
  vars:
    path: "{{ (bases_own.stdout | from_yaml).path }}"
  when: method in ("repository", "packages")

- ansible.builtin.import_tasks: tools.yml

- name: Install the release
  ansible.builtin.include_tasks: "{{ playbook_dir }}/release/from_{{ method }}.yml"
  when: method != "installed"

- name: Look for its programs
  ansible.builtin.raw: fact absent "$(absent {{ programs | join(' ') }})"
  register: looked

- name: Refuse a release that lacks one
  ansible.builtin.assert:
    that: absent == ""
    fail_msg: "it lacks the scheduler's daemons: there is no {{ absent.split() | first | default('') }} in it"
  vars:
    absent: "{{ (looked.stdout | from_yaml).absent }}"

# A tarball does not bring the libraries of every helper, and without one a job can do less than with a package.
- name: Install the libraries that they lack
  ansible.builtin.raw: |
    [ -e /opt/release ] || [ "$(release_root)" = /usr ] || { mkdir -p /opt && ln -s "$(release_root)" /opt/release; }
    mapfile -t programs < <(command -v {{ programs | join(' ') }})
    mapfile -t helpers < <(for name in {{ helpers | join(' ') }}; do release_file $name -maxdepth 3; done)
    install_libraries_of "${programs[@]}" "${helpers[@]}"
    fact missing "$(missing_libraries_of "${programs[@]}")"
    fact newer "$(missing_versions_of "${programs[@]}")"
  register: linked

- name: Refuse a release that cannot be loaded
  ansible.builtin.assert:
    that: item.names == ""
    fail_msg: "{{ item.why }}; try another base with --base"
  loop:
    - names: "{{ libraries.missing }}"
      why: it needs the library {{ libraries.missing }}, which {{ base.name }} lacks
    - names: "{{ libraries.newer }}"
      why: it needs newer libraries ({{ libraries.newer }}) than {{ base.name }} has
  vars:
    libraries: "{{ linked.stdout | from_yaml }}"
