/* Code generated from web/ by go generate ./internal/webbundle. DO NOT EDIT. */
async function Vt(s,t){let e=await fetch(s,t);if(!e.ok)throw new Error((await e.text()).trim());return e}async function K(s,t){let e={method:"POST",headers:{"Content-Type":"application/json"},body:JSON.stringify(t)};return(await Vt(s,e)).json()}var Y=s=>s instanceof Error?s.message:String(s);function pt(s){let t=!1,e=!1,i=()=>{e=t,!t&&(t=!0,s().finally(()=>{t=!1,e&&i()}))};return i}function Rt(s,t,e){for(let[i,n]of Object.entries(t))if(typeof n=="function")s.addEventListener(i,n);else{if(n===!1||n===void 0)continue;i==="style"?s.style.cssText=String(n):s.setAttribute(i,n===!0?"":String(n))}return s.append(...dt(e)),s}var dt=s=>s.filter(t=>!!t);function p(s,t={},...e){return Rt(document.createElement(s),t,e)}function L(s,...t){s.replaceChildren(...dt(t))}function st(s,t,e,i){let n=t.map(r=>{let[a,l]=typeof r=="string"?[r,r]:r;return p("option",{value:a,selected:a===e},l)}),o=p("select",{...s,change:()=>i(o.value)},...n);return o}function ut(s,t,e){s.preventDefault(),s.stopPropagation(),document.activeElement instanceof HTMLElement&&document.activeElement.blur();let i=new AbortController,n=!1,o=a=>{let l=a.clientX-s.clientX,c=a.clientY-s.clientY;n||=Math.hypot(l,c)>2,n&&t(l,c,a)},r=()=>{i.abort(),e?.()};addEventListener("pointermove",o,{signal:i.signal}),addEventListener("pointerup",r,{signal:i.signal}),addEventListener("pointercancel",r,{signal:i.signal})}var O=(s,t,e)=>Math.min(Math.max(s,t),e);var rt={ahead:[["KeyW","ArrowUp"],["KeyS","ArrowDown"]],right:[["KeyD","ArrowRight"],["KeyA","ArrowLeft"]],up:[["KeyR"],["KeyF"]],yaw:[["KeyE"],["KeyQ"]]},_t=new Set(Object.values(rt).flat(2)),D=class{constructor(t,e){this.heading=e;t.addEventListener("keydown",i=>this.press(i)),t.addEventListener("keyup",i=>this.held.delete(i.code)),t.addEventListener("blur",()=>this.held.clear())}heading;static help="W A S D fly \xB7 R F rise and fall \xB7 Q E turn \xB7 H hover \xB7 Esc autopilot";manual=!1;hover=!0;assist=!0;enabled=!0;held=new Set;press(t){let e=t.target instanceof Element&&t.target.closest("input, select, textarea"),i=e&&(t.code.startsWith("Arrow")||!e.matches("[type=range], [type=checkbox]"));!this.enabled||i||t.ctrlKey||t.metaKey||t.altKey||(t.code==="Escape"&&(this.manual=!1),t.code==="KeyH"&&!t.repeat&&(this.hover=!this.hover),_t.has(t.code)&&(t.preventDefault(),this.held.add(t.code),this.manual=!0))}controls(){let{manual:t,hover:e,assist:i}=this;if(!t)return{manual:t,x:0,y:0,z:0,yaw:0,hover:!1,assist:!1};let n=h=>Number(h.some(d=>this.held.has(d))),o=h=>n(rt[h][0])-n(rt[h][1]),[r,a]=[o("ahead"),o("right")],[l,c]=[r||a?1:0,this.heading()+Math.atan2(a,r)];return{manual:t,x:l*Math.cos(c),y:l*Math.sin(c),z:o("up"),yaw:o("yaw"),hover:e,assist:i}}};var v=(s,t)=>[s[0]+t[0],s[1]+t[1],s[2]+t[2]],A=(s,t)=>[s[0]-t[0],s[1]-t[1],s[2]-t[2]],y=(s,t)=>[s[0]*t,s[1]*t,s[2]*t],I=(s,t)=>[s[1]*t[2]-s[2]*t[1],s[2]*t[0]-s[0]*t[2],s[0]*t[1]-s[1]*t[0]],k=s=>Math.hypot(...s),S=s=>y(s,1/(k(s)||1)),X=[0,0,0,1];function E([s,t,e,i],n){return v(n,y(I([s,t,e],v(I([s,t,e],n),y(n,i))),2))}var $=s=>[0,0,Math.sin(s/2),Math.cos(s/2)];function V(s){let[t,e,i]=S(s),n=Math.hypot(t,e,1+i);return n<1e-6?[1,0,0,0]:[-e/n,t/n,0,(1+i)/n]}var Ct={zenith:[0,0,.001],horizon:[.001,.001,.003],sunlight:[1.7,1.66,1.6],soil:[.11,.11,.12],growth:[.19,.185,.18]},Ft={zenith:[.06,.2,.62],horizon:[.55,.72,.95],sunlight:[1.6,1.45,1.2],soil:[.15,.115,.06],growth:[.055,.13,.025]},jt={zenith:[.1,.04,.045],horizon:[.62,.24,.09],sunlight:[1.7,1.15,.75],soil:[.12,.06,.04],growth:[.035,.03,.035]};function ft(s){let[t,e]=s<1?[Ct,1-s]:[jt,Math.min(Math.max(s-1.8,0),1)],i=n=>v(y(Ft[n],1-e),y(t[n],e));return{zenith:i("zenith"),horizon:i("horizon"),sunlight:i("sunlight"),soil:i("soil"),growth:i("growth")}}var Q={triangle:[.6,.63,.7],"wet-triangle":[.25,.6,1],shape:[.44,.95,.6],goal:[1,.7,.33],outline:[.3,.9,.9],normal:[.75,.6,1],waterline:[1,1,1],point:[.3,1,1],force:[1,.35,.35],origin:[1,.5,.9],"centre-of-buoyancy":[.4,.8,1],"centre-of-mass":[1,.95,.2]};var q=600;function B(s){let t=s.toFixed(Math.abs(s)>=1e3?0:Math.abs(s)>=100?1:2);return t==="-0.00"?"0.00":t}var J=class{constructor(t,e,i="#62b4ff"){this.unit=e;this.colour=i;this.element=p("figure",{class:"graph"},p("figcaption",{},p("span",{},t),this.latest),this.canvas)}unit;colour;element;canvas=p("canvas");latest=p("output");values=[];push(t){this.values.push(t)>q&&this.values.shift()}set(t){this.values=t.slice(-q)}draw(){let{canvas:t,values:e}=this,[i,n]=[t.clientWidth,t.clientHeight],o=t.getContext("2d");if(!o||!i||(Object.assign(t,{width:i*devicePixelRatio,height:n*devicePixelRatio}),this.latest.value=e.length?`${B(e.at(-1))} ${this.unit}`:"",!e.length))return;let[r,a]=[Math.min(0,...e),Math.max(.01,...e)],l=h=>i*(h+q-e.length)/(q-1),c=h=>n-2-(n-4)*(h-r)/(a-r);o.scale(devicePixelRatio,devicePixelRatio);for(let[h,d]of e.entries())o.lineTo(l(h),c(d));Object.assign(o,{strokeStyle:this.colour,fillStyle:this.colour,lineWidth:1.5,lineJoin:"round"}),o.stroke(),o.lineTo(i,c(0)),o.lineTo(l(0),c(0)),o.globalAlpha=.14,o.fill(),o.fillRect(0,Math.round(c(0)),i,1),Object.assign(o,{globalAlpha:1,fillStyle:"#8d95a8",font:"10px system-ui, sans-serif"}),o.fillText(B(a),2,10),o.fillText(B(r),2,n-4)}};var mt=["#62b4ff","#6fd6a0","#ffb454","#b89bff","#ff7b7b"],Nt=6;function Ot({event:s,speed:t,cause:e,other_kind:i}){return s.replace(/^(podsim|on_cargo)_/,"").replaceAll("_"," ")+(i?` with ${i}`:"")+(t?` at ${t.toFixed(1)} m/s`:"")+(e?`: ${e.replaceAll("_"," ")}`:"")}var Z=class{figures=p("div",{class:"figures"});graphs=p("div",{class:"graphs panel"});events=p("ol",{class:"events"});graphed=new Set(["height","vertical speed","thrust","lift","tilt"]);rows=[];startTick;restart(){this.startTick=void 0,L(this.events)}show({scene:t,figures:e,samples:i,events:n}){this.rows.length||(this.rows=e.map(({name:r,unit:a},l)=>this.row(r,a,mt[l%mt.length]))),this.figures.classList.toggle("stale",!e.length);for(let[r,{value:a,graph:l}]of this.rows.entries()){e[r]&&(a.textContent=B(e[r].value));for(let c of i)l.push(c[r]);l.draw()}let o=this.startTick??=t.tick;for(let r of n)/^podsim_(contact|tug|pod_(cannot|handed|touched|splashed|breached|crashed|sank))|delivered/.test(r.event)&&(this.events.append(p("li",{},p("time",{},`${(Math.max(0,r.tick-o)/60).toFixed(1)} s`),Ot(r))),this.events.children.length>Nt&&this.events.firstChild?.remove())}row(t,e,i){let[n,o]=[p("output"),new J(t,e,i)],r=()=>{o.element.hidden=!this.graphed.has(t),l.setAttribute("aria-pressed",String(this.graphed.has(t)))},a=()=>{this.graphed.delete(t)||this.graphed.add(t),r();for(let c of this.rows)c.graph.draw()},l=p("button",{name:t,title:"Show or hide its graph",style:`--series: ${i}`,click:a},p("span",{},t),n,p("i",{},e));return r(),this.figures.append(l),this.graphs.append(o.element),{value:n,graph:o}}};var Dt=[["Sea",/^planet\.ocean\./],["Terrain",/^planet\.terrain\./],["Tugs",/^planet\.tugs\.(rules\.)?/],["Planet",/^planet\./],["Hover",/^pod\.hover\./],["Hull",/^pod\.hull\./],["Thrusters",/^pod\.(?=manoeuvring|vtol|exhaust|turn|lag)/],["Pod",/^pod\./]],It=["Planet","Sea","Hover","Thrusters","Pod","Hull","Terrain","Tugs"];function $t({key:s,value:t,min:e,max:i}){let n=s.endsWith("hand_over_height")?150:s.endsWith("direction")?180:Math.max(3*Math.abs(t),t===0||e<0?10:0);return[Math.max(e,-n),Math.min(i,n)]}var tt=class{constructor(t){this.changed=t}changed;element=p("div",{class:"sliders"});rows=new Map;kept=new Map;opened=new Set(["Planet","Sea","Hover"]);pending={};names={planet:"",pod:""};built="";changesOf(t,e){let i=`${t}.${e}`;return this.kept.has(i)||this.kept.set(i,{}),this.kept.get(i)}home=t=>t.startsWith("pod.")?this.changesOf("pod",this.names.pod):this.changesOf("planet",this.names.planet);inForce(t,e){return{...this.changesOf("planet",t),...this.changesOf("pod",e)}}take(){let{pending:t}=this;return this.pending={},t}settle(t,e){for(let[i,n]of Object.entries(t)){let[o,r]=[this.rows.get(i),this.home(i)];o?e[i]?o.show(r[i]??o.original,e[i]):n===o.original?delete r[i]:r[i]=n:delete r[i]}}reset(){for(let t of Object.keys(this.inForce(this.names.planet,this.names.pod)))this.set(t,this.rows.get(t)?.original??0)}set(t,e){this.rows.get(t)?.show(e),this.pending[t]=e,this.changed()}open({planet:t,pod:e,settings:i,presets:n,refused:o}){let r=JSON.stringify([t,e,i]);r!==this.built&&([this.built,this.names,this.pending]=[r,{planet:t,pod:e},{}],this.rows.clear(),L(this.element,...It.map(a=>this.group(a,i,n))));for(let[a,l]of Object.entries(o))delete this.home(a)[a],this.rows.get(a)?.show(this.rows.get(a).original,l)}group(t,e,i){let n=e.flatMap(l=>{let[c,h]=Dt.find(([,d])=>d.test(l.key));return c===t?[this.row(l,l.key.replace(h,""))]:[]}),o=Object.entries(t==="Hover"?i:{}).map(([l,c])=>p("button",{click:()=>Object.entries(c).forEach(([h,d])=>this.set(`pod.hover.${h}`,d))},l)),r=()=>a.open?this.opened.add(t):this.opened.delete(t),a=p("details",{open:this.opened.has(t),toggle:r},p("summary",{},t),o.length>0&&p("div",{class:"presets"},...o),...n);return n.length?a:null}row(t,e){let{key:i,unit:n,value:o,whole:r}=t,[a,l]=$t(t),c=()=>this.set(i,O(Number(d.valueAsNumber.toPrecision(3)),a,l)),h=()=>this.set(i,Number.isFinite(u.valueAsNumber)?u.valueAsNumber:o),d=p("input",{type:"range",name:i,"aria-label":i,min:a,max:l,step:r?1:"any",input:c}),u=p("input",{type:"number","aria-label":i,step:"any",change:h}),g=p("p",{class:"refusal",role:"alert"}),m=p("span",{class:"cut",title:`${i}
Double-click to reset`,dblclick:()=>this.set(i,o)},e,p("i",{},` ${n}`)),f=p("div",{class:"setting"},m,d,u,g),b=(P,j="")=>{d.value=String(P),u.value=String(Number(P.toPrecision(6))),g.textContent=j,f.classList.toggle("changed",P!==o)};return b(this.home(i)[i]??o),this.rows.set(i,{show:b,original:o}),f}};var et=class{bearing=.6;gap=11;rise=.3;subject={pod:0,position:[0,0,4],half:[6,6,1],yaw:0};lag=[0,0,0];follow(t,e,i){let n=v(this.subject.position,e),o=t.bodies.find(({pod:r,ghost:a})=>r===t.focus&&!a);if(this.lag=y(this.lag,i<0?0:.93**i),o&&o.pod!==this.subject.pod&&this.subject.pod!==0&&i>0){let r=A(n,o.position);k(r)<100&&(this.lag=v(this.lag,r))}this.subject=o??{...this.subject,position:n}}turn(t,e){this.bearing+=t,this.rise=O(this.rise+e*(1+this.rise*this.rise),-.3,4)}zoom(t){this.gap=O(this.gap*t,2,200)}get heading(){return this.subject.yaw+this.bearing+Math.PI}sightline(t){let{position:e,half:i,yaw:n}=this.subject,[o,r]=[i[0]+this.gap,i[1]+this.gap],a=o*r/Math.hypot(r*Math.cos(this.bearing),o*Math.sin(this.bearing)),l=v(e,this.lag),[c,h,d]=v(l,[a*Math.cos(n+this.bearing),a*Math.sin(n+this.bearing),this.rise*this.gap]),u=[c,h,Math.max(d,t.height(c,h)+.5)],g=S(A(v(l,[0,0,i[2]]),u)),m=S(I([0,0,1],g));return{eye:u,forward:g,right:m,up:I(g,m)}}};var H=class{constructor(t,e,i){this.gl=t;this.program=t.createProgram();let n=[this.attach(t.VERTEX_SHADER,e),this.attach(t.FRAGMENT_SHADER,i)];if(t.linkProgram(this.program),!t.getProgramParameter(this.program,t.LINK_STATUS)&&!t.isContextLost())throw new Error([...n,t.getProgramInfoLog(this.program)].join(`
`))}gl;program;locations=new Map;attach(t,e){let i=this.gl.createShader(t);return i?(this.gl.shaderSource(i,e),this.gl.compileShader(i),this.gl.attachShader(this.program,i),this.gl.getShaderInfoLog(i)):null}use(){return this.gl.useProgram(this.program),this}at(t){return this.locations.has(t)||this.locations.set(t,this.gl.getUniformLocation(this.program,t)),this.locations.get(t)??null}};var _=class{constructor(t,e,i=!1){this.gl=t;this.instanced=i;this.array=t.createVertexArray(),this.buffer=t.createBuffer(),this.stride=e.reduce((o,r)=>o+r),t.bindVertexArray(this.array),t.bindBuffer(t.ARRAY_BUFFER,this.buffer);let n=0;for(let[o,r]of e.entries())t.enableVertexAttribArray(o),t.vertexAttribPointer(o,r,t.FLOAT,!1,4*this.stride,4*n),t.vertexAttribDivisor(o,Number(i)),n+=r}gl;instanced;array;buffer;indexBuffer;stride;count=0;fill(t,e){let{gl:i}=this;return i.bindVertexArray(this.array),i.bindBuffer(i.ARRAY_BUFFER,this.buffer),i.bufferData(i.ARRAY_BUFFER,new Float32Array(t),this.instanced?i.STREAM_DRAW:i.STATIC_DRAW),this.count=e?.length??t.length/this.stride,e&&(i.bindBuffer(i.ELEMENT_ARRAY_BUFFER,this.indexBuffer??=i.createBuffer()),i.bufferData(i.ELEMENT_ARRAY_BUFFER,e,i.STATIC_DRAW)),this}draw(){let{gl:t}=this;t.bindVertexArray(this.array),this.instanced?t.drawArraysInstanced(t.TRIANGLE_STRIP,0,4,this.count):this.indexBuffer?t.drawElements(t.TRIANGLES,this.count,t.UNSIGNED_SHORT,0):t.drawArrays(t.TRIANGLES,0,this.count)}};var w=[.8,.78,.74,0],W=[.85,.24,.035,0],at=[.9,.55,.05,0],x=[.2,.24,.33,0],M=[.03,.035,.055,0],C=[.02,.35,.55,.45],F=[.3,1,.85,1];function z(s,{at:t=[0,0,0],turn:e=X,sides:i=32,arc:n=[0,2*Math.PI]}={}){let o=a=>{let[l,c]=[s[a],s[a+1]];return l&&c&&S([c[1]-l[1],0,l[0]-c[0]])},r=[];for(let a=0;a+1<s.length;a++){let l=o(a);for(let c=0;c<i;c++)for(let[h,d]of[[0,0],[1,0],[1,1],[0,0],[1,1],[0,1]]){let[u,g]=s[a+d],m=o(a+2*d-1),f=m&&k(A(l,m))<.6?S(v(l,m)):l,b=$(n[0]+(n[1]-n[0])*(c+h)/i);r.push(...v(t,E(e,E(b,[u,0,g]))),...E(e,E(b,f)),...s[a][2])}}return r}function lt(s,t,e,i){let n=A(t,s);return z([[e,0,i],[e,k(n),i]],{at:s,turn:V(n),sides:8})}var gt=s=>[1,3,5,7].flatMap(t=>s(t*Math.PI/4,e=>E($(t*Math.PI/4),e))),vt=()=>[...z([[0,-.8,M],[.3,-.98,x],[.2,-.76,M],[.62,-.72,M],[.95,-.58,M],[1,-.5,M],[.97,-.42,x],[.86,-.4,x],[.85,-.12,w],[.8,.14,w],[.7,.42,W],[.645,.54,w],[.54,.7,w],[.38,.85,x],[.36,.9,x],[.2,.92,x],[.18,.97,x],[.08,.97,F],[.06,1.03,F],[0,1.06,F]]),...z([[.25,0,x],[.24,.16,x],[.18,.16,C],[.12,.21,C],[0,.23,C]],{at:[.66,0,.14],turn:V([1,0,.3]),sides:20}),...gt((s,t)=>[...z([[.93,-.44,W],[1.03,-.25,W],[1.1,-.06,w],[1.125,.02,W],[1.15,.12,W]],{arc:[s-.42,s+.42],sides:6}),...lt(t([.85,0,-.5]),t([1.2,0,-.94]),.055,w),...lt(t([.5,0,-.72]),t([1.2,0,-.94]),.03,x),...z([[0,0,x],[.19,0,x],[.17,.05,x],[0,.1,x]],{at:t([1.2,0,-1]),sides:12})])],bt=()=>[...z([[0,-.62,M],[.14,-.58,M],[.16,-.36,F],[.34,-.32,x],[.68,-.18,M],[.76,-.04,at],[.74,.08,at],[.6,.24,at],[.4,.33,x],[.36,.37,C],[.28,.52,C],[.15,.6,C],[0,.63,C]]),...z([[.13,0,M],[.13,.2,F],[0,.24,F]],{at:[.6,0,.06],turn:V([1,0,0]),sides:12}),...gt((s,t)=>z([[0,-.22,F],[.2,-.2,M],[.28,-.16,x],[.3,.06,w],[.24,.18,M],[0,.14,M]],{at:t([.92,0,0]),sides:16}))],yt=()=>lt([0,0,0],[0,0,1],1,M),xt=()=>z([[.7,0,w],[.95,.1,w],[1,.22,w],[.8,.5,w],[.45,.8,w],[0,1,w]],{sides:16});function wt(){let s=[[1,0,0],[-1,0,0],[0,1,0],[0,-1,0],[0,0,1]],t=[[-1,-1],[1,-1],[1,1],[-1,-1],[1,1],[-1,1]];return s.flatMap(e=>t.flatMap(([i,n])=>[...E(V(e),[i,n,1]),...e,...w]))}function kt({axis:s,centimetres:t}){let e=s.length,i=new Float32Array(e*e*6),n=[],o=(r,a)=>t[a*e+r]/100;for(let r=0;r<e;r++)for(let a=0;a<e;a++){let[l,c,h,d]=[Math.max(a-1,0),Math.min(a+1,e-1),Math.max(r-1,0),Math.min(r+1,e-1)],u=(o(l,r)-o(c,r))/(s[c]-s[l]),g=(o(a,h)-o(a,d))/(s[d]-s[h]),m=r*e+a;i.set([s[a],s[r],o(a,r),...S([u,g,1])],m*6),c>a&&d>r&&n.push(m,m+1,m+e+1,m,m+e+1,m+e)}return{vertices:i,indexes:new Uint16Array(n)}}var ct=`#version 300 es
precision highp float;
precision highp int;
uniform vec3 eye, forward, right, up;
uniform vec2 focal;
uniform float seconds;
const vec3 sun = normalize(vec3(.35, .7, .62));
`,N=`${ct}
vec4 project(vec3 point) {
  const float near = .25, far = 6000.;
  vec3 from = point - eye;
  float depth = dot(from, forward);
  return vec4(vec2(dot(from, right), dot(from, up)) * focal, (depth * (far + near) - 2. * far * near) / (far - near), depth);
}`,G=`${ct}
uniform vec3 zenith, horizon, sunlight, soil, growth;
uniform float haze;
uniform vec2 origin;
uniform int casterCount, boxCount;
uniform vec4 casters[8]; // centre and radius
uniform vec3 boxes[12]; // centre, then half
uniform vec4 fire;                   // where the nearest flame is, and how bright
uniform sampler2D speckle;
out vec4 colour;

float noise(vec2 at) { return texture(speckle, at / 64.).r; }

vec3 sky(vec3 ray) {
  float glow = max(dot(ray, sun), 0.);
  return mix(horizon, zenith, 1. - exp(-4.5 * max(ray.z, 0.))) + horizon * .35 * pow(glow, 10.);
}

// How much of the sun a point sees.
float sunshine(vec3 point) {
  float light = 1.;
  for (int i = 0; i < casterCount; i++) {
    vec3 to = casters[i].xyz - point;
    float along = dot(to, sun), radius = casters[i].w, blur = .15 + .025 * along;
    if (along > 0.) light *= smoothstep(radius - blur, radius + blur, length(to - along * sun));
  }
  for (int i = 0; i < boxCount; i++) {
    vec3 to = (boxes[2 * i] - point) / sun, reach = boxes[2 * i + 1] / sun, enter = to - reach, leave = to + reach;
    float inside = min(min(leave.x, leave.y), leave.z) - max(max(enter.x, enter.y), max(enter.z, .05));
    light *= 1. - smoothstep(0., .7, inside);
  }
  return light;
}

vec3 lit(vec3 paint, vec3 point, vec3 normal, float shine) {
  vec3 toFire = fire.xyz - point;
  vec3 ambient = mix(soil * .6, (zenith + horizon) * .3, normal.z * .5 + .5) + .07;
  vec3 firelight = vec3(1., .45, .12) * fire.w * max(dot(normal, normalize(toFire)), 0.) / (2. + dot(toFire, toFire));
  return paint * (ambient + firelight + sunlight * max(dot(normal, sun), 0.) * shine);
}

vec3 distant(vec3 light, vec3 point) {
  float far = length(point - eye);
  return mix(light, sky(normalize(vec3((point - eye).xy, 0.))), max(1. - exp(-far * haze), smoothstep(900., 1500., far) * step(1e-5, haze)));
}

vec3 finish(vec3 light) { return pow(1. - exp(-1.5 * light), vec3(1. / 2.2)); }
`,Mt=[`${N}
out vec3 toward;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4. - 1.;
  toward = forward + right * corner.x / focal.x + up * corner.y / focal.y;
  gl_Position = vec4(corner, .999999, 1.);
}`,`${G}
in vec3 toward;
void main() {
  vec3 ray = normalize(toward), light = sky(ray) + sunlight * 8. * smoothstep(.9993, .9996, dot(ray, sun));
  float air = min(1., 4. * horizon.r);
  vec2 ceiling = ray.xy / (max(ray.z, 0.) + .12) * 1.6 + seconds * .01;
  float cloud = .55 * noise(ceiling) + .3 * noise(ceiling * 2.7) + .15 * noise(ceiling * 7.1);
  light = mix(light, horizon * .7 + sunlight * .35, smoothstep(.52, .8, cloud) * smoothstep(.02, .2, ray.z) * air * .8);
  vec3 cell = floor(ray * 130.);
  float star = fract(sin(dot(cell, vec3(12.9898, 78.233, 37.719))) * 43758.5453);
  light += (1. - air) * smoothstep(.97, 1., star) * (1. - smoothstep(.05, .3, length(ray * 130. - cell - .5)));
  colour = vec4(finish(light), 1.);
}`],Et=[`${N}
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 facing;
out vec3 point, slope;
void main() {
  point = position;
  slope = facing;
  gl_Position = project(position);
}`,`${G}
uniform float seaLevel;
in vec3 point, slope;
void main() {
  vec2 at = point.xy + origin, askew = mat2(.8, .6, -.6, .8) * at;
  float patches = .5 * noise(at / 21.) + .3 * noise(askew / 5.3) + .2 * noise(at * .83);
  float grain = noise(askew * 2.9), grit = noise(at * 11.);
  vec3 normal = normalize(slope * vec3(1.8, 1.8, 1.) + vec3(grain - .5, noise(at * 2.3 + 9.) - .5, 0.) * .3);
  vec3 paint = mix(soil, growth, smoothstep(.34, .56, patches - 1.5 * (1. - slope.z))) * (.72 + .26 * grain + .3 * grit);
  paint = mix(vec3(.5, .42, .26), paint, smoothstep(.4, 1.8, point.z - seaLevel));
  // A faint line every ten metres gives scale, and shows the lie of the land.
  vec2 width = fwidth(at), line = abs(fract(at / 10. + .5) - .5) * 10. / width;
  paint *= 1. + .3 * (1. - min(min(line.x, line.y), 1.)) * (1. - smoothstep(.2, 1.2, length(width)));
  vec3 light = lit(paint, point, normal, sunshine(point));
  light = mix(vec3(.002, .03, .06), light, exp(.3 * min(point.z - seaLevel, 0.)));
  colour = vec4(finish(distant(light, point)), 1.);
}`],Tt=s=>[`${N}
${s}
uniform float seaLevel;
layout(location = 0) in vec3 position;
out vec3 point;
out vec2 rest;
void main() {
  vec3 normal;
  rest = position.xy;
  // Far out the grid is too coarse for waves, so there they only shade it.
  point = mix(wavePoint(rest, normal), vec3(rest, 0.), smoothstep(70., 220., length(rest))) + vec3(0., 0., seaLevel);
  gl_Position = project(point);
}`,`${G}
${s}
in vec3 point;
in vec2 rest;
void main() {
  vec3 normal, view = normalize(eye - point);
  float height = wavePoint(rest, normal).z, tallest = .01, far = length(eye - point);
  for (int i = 0; i < waveCount; i++) tallest += waves[i].z;
  vec2 at = rest + origin, drift = seconds * vec2(.5, .3), askew = mat2(.8, .6, -.6, .8) * at;
  vec2 ripple = texture(speckle, (at * .9 + drift) / 64.).rg + texture(speckle, (askew * 2.3 - drift * 2.) / 64.).gb - 1.;
  normal = normalize(vec3(normal.xy / (1. + far / 250.) + ripple * .13, normal.z));

  float shine = sunshine(point), crest = smoothstep(-.5, 1., height / tallest);
  float mirror = .02 + .75 * pow(1. - max(dot(normal, view), 0.), 5.);
  vec3 bounce = reflect(-view, normal);
  vec3 light = lit(mix(vec3(.002, .026, .06), vec3(.006, .14, .16), crest), point, normal, .4 + .6 * shine);
  light = mix(light, sky(vec3(bounce.xy, abs(bounce.z))), mirror) + sunlight * shine * 2.5 * pow(max(dot(bounce, sun), 0.), 300.);

  float froth = smoothstep(.55, 1., height / tallest) * .5;
  for (int i = 0; i < casterCount; i++) {
    froth = max(froth, .8 - smoothstep(1., 2.1, length(casters[i].xyz - point) / casters[i].w));
  }
  for (int i = 0; i < boxCount; i++) {
    froth = max(froth, .75 - .55 * length(max(abs(point - boxes[2 * i]) - boxes[2 * i + 1], 0.)));
  }
  float foam = smoothstep(0., .3, froth - .55 * noise(askew * 2.1 + drift * .4) - .45 * noise(at * 7.3));
  light = mix(light, lit(vec3(.7), point, normal, shine), foam * .85);
  colour = vec4(finish(distant(light, point)), min(1., .8 + mirror + foam + far / 120.));
}`],R={painted:0,ghost:1,glow:2,pad:3,structure:4,obstacle:5},Pt=[`${N}
uniform vec3 centre, size;
uniform vec4 turn;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec4 painted;
out vec3 point, slope, local;
out vec4 paint;
vec3 turned(vec3 v) { return v + 2. * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
void main() {
  local = position;
  point = centre + turned(position * size);
  slope = turned(facing / size);
  paint = painted;
  gl_Position = project(point);
}`,`${G}
uniform int kind;
uniform vec3 size, tint;
in vec3 point, slope, local;
in vec4 paint;

float band(float value, float middle, float reach) { return 1. - smoothstep(-1., 1., (abs(value - middle) - reach) / fwidth(value)); }

// The paint of a station: plates, a striped rim, a row of lamps and, on a pad, a target.
vec4 plating(vec3 at, vec2 across, bool roof) {
  vec2 plate = fract(across / 2.);
  vec3 base = (roof ? vec3(.1, .115, .15) : vec3(.27, .3, .36)) * (.85 + .3 * noise(floor(across / 2.) + .5));
  base *= 1. - .45 * max(band(across.x / 2. - floor(across.x / 2. + .5), 0., .015), band(min(plate.y, 1. - plate.y), 0., .015));
  float rim = roof ? min(size.x - abs(at.x), size.y - abs(at.y)) : size.z - at.z;
  vec3 stripes = mix(vec3(.02), vec3(.9, .5, .03), smoothstep(-.15, .15, sin((at.x + at.y + at.z) * 6.)));
  base = mix(base, kind == ${R.pad} ? stripes : vec3(.06), band(rim, 0., .4));
  float radius = length(at.xy) / min(size.x, size.y), lamps = band(rim, 1.1, .1) * band(plate.x, .5, .3);
  if (roof) lamps = kind == ${R.pad} ? max(band(radius, .66, .03), band(radius, 0., .12)) : 0.;
  return vec4(mix(base, vec3(.25, 1., .85), lamps), lamps);
}

void main() {
  vec3 normal = normalize(slope), view = normalize(eye - point);
  float facing = dot(normal, view), gloss = .5, shine = 1.;
  if (kind == ${R.glow}) {
    float flicker = .7 + .6 * noise(vec2(local.x * 2. + local.y * 3., local.z * 5. - seconds * 30.));
    colour = vec4(tint * pow(1. - local.z, 1.3) * (.15 + facing * facing) * flicker, 0.);
    return;
  }
  if (kind == ${R.ghost}) {
    colour = vec4(.45, .8, 1., 1.) * (.16 + .5 * pow(1. - abs(facing), 2.));
    return;
  }
  if (facing < 0.) normal = -normal;
  vec4 surface = paint;
  if (kind >= ${R.pad}) {
    vec3 at = local * size;
    bool roof = normal.z > .5;
    vec2 across = roof ? at.xy : vec2(abs(normal.x) > .5 ? at.y : at.x, at.z);
    shine = sunshine(point + normal * .05);
    gloss = .1;
    if (kind == ${R.obstacle}) {
      vec2 strata = across * (roof ? vec2(1.) : vec2(.45, 1.6));
      surface = vec4((soil * .7 + .04) * (.45 + .7 * noise(strata) + .4 * noise(across * 5.)), 0.);
      normal = normalize(normal + (texture(speckle, strata / 50.).rgb - .5) * .9);
      gloss = 0.;
    } else {
      surface = plating(at, across, roof);
    }
  }
  vec3 bounce = reflect(-view, normal), light = lit(surface.rgb, point, normal, shine);
  light += gloss * (sunlight * shine * pow(max(dot(bounce, sun), 0.), 50.) + sky(bounce) * pow(1. - abs(facing), 4.));
  colour = vec4(finish(distant(mix(light, surface.rgb * 2.2, surface.a), point)), 1.);
}`],At=[`${N}
uniform vec2 thickness;
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
vec4 clipped(vec4 end, vec4 other) { return end.w < .3 && other.w > .3 ? mix(end, other, (.3 - end.w) / (other.w - end.w)) : end; }
void main() {
  vec4 a = clipped(project(from), project(to)), b = clipped(project(to), project(from));
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) / thickness + 1e-9);
  gl_Position = gl_VertexID < 2 ? a : b;
  gl_Position.xy += vec2(-along.y, along.x) * thickness * gl_Position.w * (gl_VertexID % 2 == 0 ? 1. : -1.);
}`,`${ct}
uniform vec3 tint;
out vec4 colour;
void main() { colour = vec4(tint, 1.) * .9; }`],St=[`${N}
layout(location = 0) in vec4 ball;
layout(location = 1) in vec2 look; // opacity, and 1 for dust or 0 for spray
out vec2 corner, seen;
void main() {
  corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.;
  seen = look;
  gl_Position = project(ball.xyz + (right * corner.x + up * corner.y) * ball.w);
}`,`${G}
in vec2 corner, seen;
void main() {
  vec3 paint = mix(vec3(.9), soil * 1.6 + .12, seen.y);
  colour = vec4(finish(paint * (sunlight * .7 + horizon * .3)), 1.) * seen.x * (1. - smoothstep(0., 1., length(corner)));
}`];function Ut(s,t,e){s.uniform1i(t("waveCount"),e.waveCount),s.uniform4fv(t("waves"),e.waves),s.uniform1fv(t("wavePhases"),e.wavePhases)}function Kt(s){let[t,e]=[64,4],i=t*e,n=1,o=Array.from({length:4*t*t},()=>(n=n*48271%2147483647)%256),r=l=>.5-Math.cos(Math.PI*(l%e)/e)/2,a=Uint8Array.from({length:4*i*i},(l,c)=>{let[h,d]=[(c>>2)%i,Math.floor((c>>2)/i)],u=(m,f)=>o[4*((Math.floor(d/e)+f)%t*t+(Math.floor(h/e)+m)%t)+(c&3)],g=m=>u(0,m)+(u(1,m)-u(0,m))*r(h);return g(0)+(g(1)-g(0))*r(d)});s.bindTexture(s.TEXTURE_2D,s.createTexture()),s.texImage2D(s.TEXTURE_2D,0,s.RGBA,i,i,0,s.RGBA,s.UNSIGNED_BYTE,a),s.generateMipmap(s.TEXTURE_2D),s.texParameteri(s.TEXTURE_2D,s.TEXTURE_MIN_FILTER,s.LINEAR_MIPMAP_LINEAR)}var zt=s=>v(s.centre,E(s.attitude,[0,0,-.92*s.half[2]])),U=class{constructor(t){this.gl=t;let e=([n,o])=>new H(t,n,o),i=n=>new _(t,[3,3,4]).fill(n);this.programs={sky:e(Mt),land:e(Et),model:e(Pt),lines:e(At),puffs:e(St)},this.meshes={pod:i(vt()),tug:i(bt()),cable:i(yt()),plume:i(xt()),cube:i(wt()),grid:new _(t,[3,3]),lines:new _(t,[3,3],!0),puffs:new _(t,[4,2],!0)},Kt(t),t.blendFunc(t.ONE,t.ONE_MINUS_SRC_ALPHA)}gl;programs;meshes;sea;ground;paint(t,e,i,n){let{gl:o,programs:r,meshes:a}=this;if(e!==this.ground){let{vertices:h,indexes:d}=kt(this.ground=e);a.grid.fill(h,d)}let l=this.lighting(t,e,i);o.viewport(0,0,o.drawingBufferWidth,o.drawingBufferHeight),o.depthMask(!0),o.clear(o.DEPTH_BUFFER_BIT),o.enable(o.DEPTH_TEST),o.disable(o.BLEND),l(r.model),this.paintSolids(t);let{seaLevel:c}=e;if((c===null||e.centimetres.some(h=>h/100>c-30))&&(l(r.land),a.grid.draw()),l(r.sky),o.bindVertexArray(null),o.drawArrays(o.TRIANGLES,0,3),o.enable(o.BLEND),t.waves){let h=this.sea??=new H(o,...Tt(e.waveShader));l(h),Ut(o,d=>h.at(d),t.waves),a.grid.draw()}o.depthMask(!1),l(r.puffs),a.puffs.fill(n).draw(),r.model.use();for(let h of t.bodies)this.paintGlows(h);o.disable(o.DEPTH_TEST),l(r.lines),this.paintLines(t)}lighting(t,e,i){let{gl:n}=this,o=(f,b)=>f.toSorted((P,j)=>k(A(P.centre,i.eye))-k(A(j.centre,i.eye))).slice(0,b),r=t.bodies.filter(f=>!f.ghost),a=[...r.map(({centre:f,half:b})=>({centre:f,radius:(b[0]+b[1]+b[2])/3})),...t.tugs.map(({position:f,radius:b})=>({centre:f,radius:.9*b}))],l=o(a,8).flatMap(({centre:f,radius:b})=>[...f,b]),c=o(t.solids,6).flatMap(({centre:f,half:b})=>[...f,...b]),[h]=o(r.filter(f=>f.thrust[2]>.05),1),d=h?[...v(zt(h),[0,0,-.8]),14*Math.min(h.thrust[2],2)]:[0,0,1e4,0],u=Object.entries({...ft(e.airDensity),...i}),g=2.1,m=1344;return f=>{f.use();for(let[b,P]of u)n.uniform3fv(f.at(b),P);n.uniform2f(f.at("focal"),g*n.drawingBufferHeight/n.drawingBufferWidth,g),n.uniform2f(f.at("origin"),t.origin[0]%(10*m),t.origin[1]%(10*m)),n.uniform1f(f.at("seconds"),t.tick/60%6400),n.uniform1f(f.at("haze"),Math.min(e.airDensity,6)/1100),n.uniform1f(f.at("seaLevel"),e.seaLevel??-1e5),n.uniform4fv(f.at("fire"),d),n.uniform1i(f.at("casterCount"),l.length/4),n.uniform1i(f.at("boxCount"),c.length/6),l.length&&n.uniform4fv(f.at("casters"),l),c.length&&n.uniform3fv(f.at("boxes"),c)}}place(t,e,i,n,o){let{gl:r,programs:{model:a}}=this;r.uniform1i(a.at("kind"),R[e]),r.uniform3fv(a.at("centre"),i),r.uniform3fv(a.at("size"),n),r.uniform4fv(a.at("turn"),o),t.draw()}paintSolids({bodies:t,tugs:e,solids:i}){let{meshes:n}=this;for(let{ghost:o,centre:r,half:a,attitude:l}of t)o||this.place(n.pod,"painted",r,a,l);for(let{position:o,heading:r,radius:a,towing:l}of e){this.place(n.tug,"painted",o,[a,a,a],$(Math.atan2(r[1],r[0])));let c=t.find(({pod:d,ghost:u})=>d===l&&!u);if(!c)continue;let h=A(v(c.centre,E(c.attitude,[0,0,.9*c.half[2]])),o);this.place(n.cable,"painted",o,[.035,.035,k(h)],V(h))}for(let{kind:o,centre:r,half:a}of i)this.place(n.cube,o,r,a,X)}paintGlows(t){let{centre:e,half:i,attitude:n,thrust:o,lift:r}=t;if(t.ghost)return this.place(this.meshes.pod,"ghost",e,y(i,1.03),n);let a=(h,d,u,g,m)=>{this.gl.uniform3fv(this.programs.model.at("tint"),m),this.place(this.meshes.plume,"glow",h,[u*i[0],u*i[0],g*i[0]],V(d))},l=(h,d,u,g)=>{if(g<.03)return;let m=8*u*Math.sqrt(Math.min(g,4));a(h,d,u,m,[.9,.36,.08]),a(h,d,.55*u,.55*m,[.5,.6,.7])},c=[-o[0],-o[1],0];l(zt(t),[0,0,-1],.36,o[2]),l(v(e,[0,0,i[2]]),[0,0,1],.16,-o[2]),l(v(v(e,[0,0,.3*i[2]]),y(S(c),.74*i[0])),c,.16,k(c));for(let[h,d]of r>0?[[1,1],[1,-1],[-1,1],[-1,-1]]:[]){let u=v(e,E(n,[.85*h*i[0],.85*d*i[1],-i[2]]));a(u,[0,0,-1],.26,1.3,y([.08,.4,.6],Math.min(r,1.5)))}}paintLines({lines:t}){let{gl:e,programs:i,meshes:n}=this,o=1.5*devicePixelRatio;e.uniform2f(i.lines.at("thickness"),o/e.drawingBufferWidth,o/e.drawingBufferHeight);for(let[r,a]of Object.entries(Q))t[r]&&(e.uniform3fv(i.lines.at("tint"),a),n.lines.fill(t[r]).draw())}};var Lt=600,T=(s,t)=>s+(t-s)*Math.random(),it=class{puffs=[];phases=new Map;advance(t,e,i,n){let o=n/60;this.puffs=this.puffs.filter(l=>n>=0&&(l.age+=o)<l.life);for(let l of this.puffs)l.velocity=v(y(l.velocity,.3**o),[0,0,-l.fall*o]),l.at=v(v(l.at,i),y(l.velocity,o));let r=t.bodies.filter(l=>!l.ghost),a=Math.min(n,8);for(let l of r)this.phases.get(l.pod)==="flying"&&l.phase==="afloat"&&this.splash(l,e),l.phase==="flying"&&this.puffs.length<Lt&&this.blast(l,e,a);for(let{thrusting:l,position:c,heading:h,radius:d}of t.tugs)for(let u=0;l&&u<a;u++){let g=v(y(h,-T(2,5)),[T(-.5,.5),T(-.5,.5),-T(.5,2)]);this.emit({at:v(c,y(h,-d)),velocity:g,radius:.15,growth:.8,fall:0,opacity:.2,dust:!1,life:.8})}this.phases=new Map(r.map(l=>[l.pod,l.phase]))}emit(t){this.puffs.length<Lt&&this.puffs.push({...t,age:0})}splash({centre:[t,e],half:i,velocity:n},o){let r=Math.min(2+k(n),14),a=[t,e,o.water(t,e)];for(let l=0;l<160;l++){let c=T(0,2*Math.PI),h=[Math.cos(c),Math.sin(c),0],d=v(y(h,r*T(.1,.6)),[0,0,r*T(.3,1)]);this.emit({at:v(a,y(h,i[0])),velocity:d,radius:T(.06,.25),growth:.25,fall:8,opacity:.8,dust:!1,life:1.4})}}blast({position:[t,e,i],thrust:n,lift:o},r,a){let[l,c]=[r.land(t,e),r.water(t,e)],h=Math.max(l,c),d=Math.min(1,(Math.max(n[2],0)+.3*o)*(1-(i-h)/9));for(let u=0;u<2*a;u++){if(Math.random()>d)continue;let[g,m]=[T(0,2*Math.PI),T(4,9)],f=[m*Math.cos(g),m*Math.sin(g),T(0,1)];this.emit({at:v([t,e,h+.3],y(f,.1)),velocity:f,radius:.3,growth:1,fall:0,opacity:.3,dust:l>c,life:1.3})}}instances(){return this.puffs.flatMap(({at:t,radius:e,growth:i,opacity:n,dust:o,age:r,life:a})=>[...t,e+i*r,n*(1-r/a),Number(o)])}};var nt=class{constructor(t,e){this.ground=t;this.waves=e}ground;waves;land(t,e){let{axis:i,centimetres:n}=this.ground,o=r=>{let a=i.findIndex(l=>l>=r-.5);return a<0?i.length-1:a};return n[o(e)*i.length+o(t)]/100}water(t,e){if(this.ground.seaLevel===null||!this.waves)return-1/0;let{waveCount:i,waves:n,wavePhases:o}=this.waves,[r,a,l]=[t,e,0];for(let c=0;c<30;c++){let[h,d]=[t,e];l=this.ground.seaLevel;for(let u=0;u<i;u++){let[g,m,f,b]=n.slice(4*u,4*u+4),P=g*r+m*a+o[u],j=b*Math.sin(P)/Math.hypot(g,m);h+=j*g,d+=j*m,l+=f*Math.cos(P)}[r,a]=[h,d]}return l}height(t,e){return Math.max(this.land(t,e),this.water(t,e))}};var ot=class{constructor(t){this.canvas=t;let e=t.getContext("webgl2",{alpha:!1,preserveDrawingBuffer:!0});if(!e)throw new Error("The 3D view needs WebGL2, which this browser does not offer.");this.painter=new U(e),t.style.touchAction="none",t.addEventListener("webglcontextlost",n=>n.preventDefault()),t.addEventListener("webglcontextrestored",()=>{this.painter=new U(e),this.redraw()}),t.addEventListener("pointerdown",n=>{let[o,r]=[0,0];ut(n,(a,l)=>{this.camera.turn((a-o)/180,(l-r)/250),[o,r]=[a,l],this.redraw()})});let i=n=>{n.preventDefault(),this.camera.zoom(Math.exp(n.deltaY/700)),this.redraw()};t.addEventListener("wheel",i,{passive:!1}),new ResizeObserver(()=>this.redraw()).observe(t)}canvas;camera=new et;puffs=new it;painter;latest;due=!1;get heading(){return this.camera.heading}show(t){let e=t.ground??this.latest?.surface.ground;if(!e)return;let i=this.latest?.scene??t,n=[i.origin[0]-t.origin[0],i.origin[1]-t.origin[1],0],o=new nt(e,t.waves);this.camera.follow(t,n,t.tick-i.tick),this.puffs.advance(t,o,n,t.tick-i.tick),this.latest={scene:t,surface:o},this.redraw()}redraw(){this.due||(this.due=!0,requestAnimationFrame(()=>{this.due=!1;let{canvas:t,latest:e}=this,[i,n]=[Math.round(t.clientWidth*devicePixelRatio),Math.round(t.clientHeight*devicePixelRatio)];!e||!i||!n||((t.width!==i||t.height!==n)&&Object.assign(t,{width:i,height:n}),this.painter.paint(e.scene,e.surface.ground,this.camera.sightline(e.surface),this.puffs.instances()),t.dataset.tick=String(e.scene.tick))}))}};var Yt=150,Xt=.25,ht=class{canvas=p("canvas",{class:"stage"});stage=new ot(this.canvas);keys=new D(window,()=>this.stage.heading);sliders=new tt(()=>this.refresh());readouts=new Z;choices=p("span",{class:"choices"});status=p("strong",{class:"status"});notice=p("p",{class:"notice",role:"alert"});hash=p("code",{class:"hash dim cut",title:"The state hash of the world"});legend=p("ul",{class:"legend"});code=p("textarea",{readonly:!0,"aria-label":"Lua"});dialog=p("dialog",{class:"lua"},p("p",{},"Put this in your mod's data-updates.lua."),this.code,p("button",{click:()=>this.dialog.close()},"Close"));marks=[];drop={planet:"",pod:"",pods:1,distance:30};options={paused:!1,lines:!1};route="";session="";restart=!0;speed=1;owedTicks=0;goneTicks=0;animation=0;constructor(t){let e=["0.1","0.25","1","4","10"].map(h=>[h,`${h}\xD7`]),i=p("div",{class:"bar"},this.choices,p("button",{name:"drop",class:"primary",click:()=>this.dropAgain()},"Drop again"),this.toggle("Pause",this.options,"paused"),p("button",{name:"step",title:"Pause, and run one tick",click:()=>this.stepOnce()},"Step"),st({name:"speed","aria-label":"Speed"},e,"1",h=>this.speed=Number(h)),this.toggle("Debug lines",this.options,"lines"),p("span",{class:"spacer"}),this.hash),n=p("div",{class:"flying"},this.toggle("Fly it",this.keys,"manual"),this.toggle("Hover",this.keys,"hover"),this.toggle("Assist",this.keys,"assist"),D.help),{figures:o,events:r,graphs:a}=this.readouts,l=p("div",{class:"picture"},this.canvas,p("div",{class:"card"},this.status,o),r,this.legend,n,this.notice),c=p("aside",{class:"panel"},p("div",{class:"bar"},p("h2",{},"Settings"),p("span",{class:"spacer"}),p("button",{name:"reset",class:"quiet",click:()=>this.sliders.reset()},"Reset"),p("button",{name:"lua",click:()=>{this.showLua()}},"As Lua")),this.sliders.element);t.append(p("div",{class:"landing"},p("section",{class:"panel"},i,l),a,c,this.dialog))}show(t){let e=JSON.stringify([t.from,t.to,t.pod]);if(e!==this.route){let o=[t.to,t.from].find(r=>!r.includes(":"))??t.to.split(":")[0];Object.assign(this.drop,{planet:o},t.pod&&{pod:t.pod})}[this.route,this.keys.enabled]=[e,!0],this.dropAgain(),cancelAnimationFrame(this.animation);let i=performance.now(),n=o=>{if(this.animation=requestAnimationFrame(n),!this.options.paused){let r=60*this.speed;this.owedTicks=Math.min(this.owedTicks+r*Math.max(0,o-i)/1e3,1+r*Xt)}i=o,this.owedTicks>=1&&this.refresh();for(let r of this.marks)r()};this.animation=requestAnimationFrame(n)}hide(){cancelAnimationFrame(this.animation),this.keys.enabled=!1}toggle(t,e,i){let o=p("button",{name:i,click:()=>{e[i]=!e[i],this.owedTicks=0,this.refresh()}},t);return this.marks.push(()=>o.ariaPressed===String(e[i])||(o.ariaPressed=String(e[i]))),o}dropAgain(){this.restart=!0,this.refresh()}stepOnce(){this.owedTicks=this.options.paused?Math.floor(this.owedTicks)+1:1,this.options.paused=!0,this.refresh()}refresh=pt(async()=>{try{this.restart&&await this.start(),await this.step()}catch(t){this.notice.textContent=`${Y(t)}. Press Drop again to start afresh.`,[this.options.paused,this.owedTicks]=[!0,0]}});async start(){this.restart=!1;let t=this.sliders.inForce(this.drop.planet,this.drop.pod),e=await K("api/landing/start",{session:this.session,drop:{...this.drop,changes:t}}),{planet:i,pod:n}=e;[this.session,this.goneTicks,this.owedTicks,this.keys.manual]=[e.session,0,0,!1],this.restart||Object.assign(this.drop,{planet:i,pod:n}),this.notice.textContent=e.optedIn?"":`${i} has no podsim.landing key, so pods land there by their timeline. This is what opting in would give.`,this.sliders.open(e),this.readouts.restart(),this.offer(e)}offer({planets:t,pods:e}){if(this.choices.contains(document.activeElement))return;let i=(n,o)=>st({name:n,"aria-label":n},o,String(this.drop[n]),r=>{Object.assign(this.drop,{[n]:typeof this.drop[n]=="number"?Number(r):r}),document.activeElement instanceof HTMLElement&&document.activeElement.blur(),this.dropAgain()});L(this.choices,i("planet",t),e.length>1&&i("pod",e),i("pods",[["1","1 pod"],["3","3 pods"],["12","12 pods"]]),i("distance",["15","30","60","200"].map(n=>[n,`${n} m from the pad`])))}async step(){let[t,e]=[Math.floor(this.owedTicks),this.sliders.take()];this.owedTicks-=t;let i={ticks:t,changes:e,controls:this.keys.controls(),lines:this.options.lines},n=await K("api/landing/step",{session:this.session,input:i});this.sliders.settle(e,n.refused),this.stage.show(n.scene),this.readouts.show(n),this.status.textContent=n.status||"over",this.hash.textContent=this.options.paused?n.hash:"",this.options.paused&&t>0&&this.refresh();let o=Object.entries(Q).filter(([r])=>n.scene.lines[r]);L(this.legend,...o.map(([r,a])=>p("li",{style:`color: color(srgb ${a.join(" ")})`},r.replaceAll("-"," ")))),this.goneTicks=n.status?0:this.goneTicks+t,this.goneTicks>Yt&&this.dropAgain()}async showLua(){this.code.value=await K("api/landing/lua",{session:this.session}).catch(Y),this.dialog.showModal(),this.code.select()}},Be=s=>{try{return new ht(s)}catch(t){return L(s,p("p",{role:"alert"},Y(t))),{show(){},hide(){}}}};export{Be as mount};
